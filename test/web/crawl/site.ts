// A web site on loopback, and a way to run a command in this process.
import { once } from "node:events";
import { createServer } from "node:http";
import { mock } from "node:test";

export const PDF = "%PDF-1.7\n%%EOF\n";

export function page(title, ...links) {
  const anchors = links.map((href) => `<a href="${href}">link</a>`).join("");
  return `<!doctype html><h1 property="dc:title">${title}</h1>${anchors}`;
}

export const answer =
  (status, headers = {}, body = "") =>
  (_, response) =>
    response.writeHead(status, headers).end(body);
export const redirect = (location) => answer(302, { location });
export const pdf = answer(200, { "content-type": "application/pdf" }, PDF);

/** An answer with no length, which ends where the connection does. */
export const unframed = (head, body) => (request) =>
  request.socket.end(
    Buffer.concat([Buffer.from(`HTTP/1.1 200 OK\r\nconnection: close\r\n${head}\r\n\r\n`), Buffer.from(body)]),
  );

/** Each route is a page's HTML or a request handler. The site closes when the test ends. */
export async function site(t, routes, create = createServer) {
  const requests = [];
  const server = create((request, response) => {
    requests.push({ path: request.url, at: Date.now(), headers: request.headers });
    const route = routes[request.url] ?? answer(404);
    (typeof route === "string" ? answer(200, { "content-type": "text/html" }, route) : route)(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const { port } = server.address();
  return { url: `http://127.0.0.1:${port}`, port, requests, paths: () => requests.map(({ path }) => path) };
}

export async function runIn(folder, command, args) {
  const [log, error] = ["log", "error"].map((name) => mock.method(console, name, () => {}));
  const printed = ({ mock }) => mock.calls.map((call) => call.arguments[0]).join("\n");
  const before = process.cwd();
  process.chdir(folder);
  try {
    return { status: await command.run(args), stdout: printed(log), stderr: printed(error) };
  } finally {
    process.chdir(before);
    for (const method of [log, error]) method.mock.restore();
  }
}
