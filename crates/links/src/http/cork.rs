use ureq::Error;
use ureq::unversioned::transport::{Buffers, ConnectionDetails, Connector, NextTimeout, Transport};

/// Holds a request back until its reply is wanted. ureq writes the head and the body apart, which wakes the
/// bot's server twice.
#[derive(Debug)]
pub struct Cork;

#[derive(Debug)]
pub struct Corked<T> {
    inner: T,
    held: Vec<u8>,
}

impl<T: Transport> Connector<T> for Cork {
    type Out = Corked<T>;

    fn connect(&self, _: &ConnectionDetails, chained: Option<T>) -> Result<Option<Corked<T>>, Error> {
        Ok(chained.map(|inner| Corked { inner, held: Vec::new() }))
    }
}

impl<T: Transport> Transport for Corked<T> {
    fn buffers(&mut self) -> &mut dyn Buffers {
        self.inner.buffers()
    }

    fn transmit_output(&mut self, amount: usize, _: NextTimeout) -> Result<(), Error> {
        self.held.extend_from_slice(&self.inner.buffers().output()[..amount]);
        Ok(())
    }

    fn await_input(&mut self, timeout: NextTimeout) -> Result<bool, Error> {
        for chunk in self.held.chunks(self.inner.buffers().output().len()) {
            self.inner.buffers().output()[..chunk.len()].copy_from_slice(chunk);
            self.inner.transmit_output(chunk.len(), timeout)?;
        }
        self.held.clear();
        self.inner.await_input(timeout)
    }

    fn is_open(&mut self) -> bool {
        self.inner.is_open()
    }

    fn is_tls(&self) -> bool {
        self.inner.is_tls()
    }
}
