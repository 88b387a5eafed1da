package dev.warren.console;

import static dev.warren.testing.WarrenCommand.warren;

import dev.warren.testing.BareClient;
import dev.warren.testing.WarrenCommand;
import dev.warren.testing.WarrenProcess;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** A {@code warren run} process with its console, and an HTTP client for it. */
record Running(WarrenProcess process, int port) implements AutoCloseable {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    static WarrenCommand routes(Path folder, String yaml) throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("routes")).resolve("app.camel.yaml"), yaml);
        return warren("run").in(folder);
    }

    /** Starts the command on a free port, and waits for its routes. */
    static Running start(WarrenCommand command) {
        return of(command.with("--http", "0").start());
    }

    static Running of(WarrenProcess process) {
        String line = process.awaitErr("The console is at");
        return new Running(process, Integer.parseInt(line.replaceAll(".*:(\\d+)\\\\?/.*", "$1")));
    }

    String url() {
        return "http://127.0.0.1:" + port + "/";
    }

    HttpResponse<String> get(String path, String... headers) throws IOException, InterruptedException {
        return send(request(path, headers).build());
    }

    HttpResponse<String> post(String path, String json, String... headers) throws IOException, InterruptedException {
        return send(request(path, headers)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(json))
                .build());
    }

    int readiness() throws IOException, InterruptedException {
        return get("observe/health/ready").statusCode();
    }

    /** The status of a GET with that Host, which Java's client would not send. */
    int statusWithHost(String path, String host) throws IOException {
        try (Socket socket = new Socket("127.0.0.1", port)) {
            socket.getOutputStream()
                    .write(("GET /" + path + " HTTP/1.1\r\nHost: " + host + "\r\n\r\n")
                            .getBytes(StandardCharsets.UTF_8));
            String status = new BufferedReader(new InputStreamReader(socket.getInputStream(), StandardCharsets.UTF_8))
                    .readLine();
            return Integer.parseInt(status.split(" ", -1)[1]);
        }
    }

    private HttpRequest.Builder request(String path, String... headers) {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create(url() + path)).timeout(BareClient.PATIENCE);
        return headers.length == 0 ? request : request.headers(headers);
    }

    private static HttpResponse<String> send(HttpRequest request) throws IOException, InterruptedException {
        return HTTP.send(request, HttpResponse.BodyHandlers.ofString());
    }

    @Override
    public void close() {
        process.close();
    }
}
