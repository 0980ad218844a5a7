//! Threads that copy between pipes and loopback sockets.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::thread;

use rustix::fd::OwnedFd;

/// What is written to the socket goes into the pipe.
pub fn to(mut pipe: impl Write + Send + 'static) -> io::Result<OwnedFd> {
    let (ours, mut far) = socket_pair()?;
    thread::Builder::new().spawn(move || io::copy(&mut far, &mut pipe))?;
    Ok(ours.into())
}

/// `held` is dropped once all that was in the pipe has been passed on.
pub fn from(mut pipe: impl Read + Send + 'static, held: impl Send + 'static) -> io::Result<OwnedFd> {
    let (ours, mut far) = socket_pair()?;
    thread::Builder::new().spawn(move || {
        let _ = io::copy(&mut pipe, &mut far);
        drop((far, held));
    })?;
    Ok(ours.into())
}

pub fn socket_pair() -> io::Result<(TcpStream, TcpStream)> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let near = TcpStream::connect(listener.local_addr()?)?;
    loop {
        // Any other program could have dialled first.
        let (far, caller) = listener.accept()?;
        if caller == near.local_addr()? {
            near.set_nodelay(true)?;
            far.set_nodelay(true)?;
            return Ok((near, far));
        }
    }
}
