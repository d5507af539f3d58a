"""Shows, with a loopback server, that a request goes out only under a trusted certificate for its host."""

import http.server
import json
import os
import ssl
import subprocess
import sys
import tempfile
import threading

TICKET = json.dumps({"title": "Leak", "hours": 2, "tags": []})
BODY = json.dumps({"choices": [{"message": {"content": TICKET}, "finish_reason": "stop"}]}).encode()


class Handler(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.requests += 1
        self.rfile.read(int(self.headers["content-length"]))
        self.wfile.write(b"HTTP/1.0 200 OK\r\ncontent-length: %d\r\n\r\n%s" % (len(BODY), BODY))


def start_server(certificate):
    command = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    files = ["-keyout", certificate + ".key", "-out", certificate]
    subprocess.run([*command.split(), *files], capture_output=True, check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, certificate + ".key")
    server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    server.requests = 0
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server


def main(tenon, definition):
    with tempfile.TemporaryDirectory() as folder:
        certificate = os.path.join(folder, "server.pem")
        server = start_server(certificate)
        found = []
        for host, trusted in (("127.0.0.1", ""), ("localhost", certificate), ("127.0.0.1", certificate)):
            command = [tenon, "ask", definition, "Hi", "--route", "vllm", "--model", "m"]
            command += ["--url", f"https://{host}:{server.server_port}"]
            result = subprocess.run(command, env={"SSL_CERT_FILE": trusted}, capture_output=True, check=False)
            found.append((result.returncode, server.requests))
    print(f"exit status and requests so far, for an unknown authority, another host and a good one: {found}")
    return 0 if found == [(2, 0), (2, 0), (0, 1)] else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
