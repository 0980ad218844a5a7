"""A web bot whose path chooses how it misbehaves. It logs requests to `requests`, and prints its port."""

import json
import ssl
import sys
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

ACTION = json.dumps({"angle": 120, "power": 1, "log": "hello"}).encode()
FIRST_REPLIES = {
    "/error": (500, b"it broke"),
    "/redirect": (307, b""),
    "/html": (200, b"<h1>hi</h1>"),
    "/empty": (200, b""),
    "/full": (200, ACTION.ljust(64 * 1024)),
    "/huge": (200, ACTION.ljust(64 * 1024 + 1)),
}


class Bot(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        seen = {
            "path": self.path,
            "port": self.client_address[1],
            "headers": dict(self.headers),
            "body": body,
        }
        with open("requests", "ab", buffering=0) as requests:
            requests.write(json.dumps(seen).encode() + b"\n")
        path = self.path if body["turn_number"] <= 2 else "/"
        if path == "/hang-up":
            self.close_connection = True
            return
        if path == "/late":
            time.sleep(1000)
        status, reply = FIRST_REPLIES.get(path, (200, ACTION))
        self.send_response(status)
        self.send_header("Location", "/moved")
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        while path == "/drip":
            self.wfile.write(b" ")
            time.sleep(0.2)
        self.wfile.write(reply)

    def log_message(self, *_):
        pass


server = ThreadingHTTPServer(("127.0.0.1", 0), Bot)
if len(sys.argv) > 1:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(*sys.argv[1:])
    server.socket = context.wrap_socket(server.socket, server_side=True)
print(server.server_port, flush=True)
server.serve_forever()
