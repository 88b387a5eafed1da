package dev.warren.console;

import dev.warren.amqp.BrokerException;
import dev.warren.amqp.Secrets;
import io.vertx.core.Handler;
import io.vertx.core.WorkerExecutor;
import io.vertx.core.buffer.Buffer;
import io.vertx.ext.web.RoutingContext;
import java.util.Map;
import java.util.Objects;
import org.apache.camel.util.json.Jsoner;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes the console's responses, each with the headers that keep other sites from embedding or running it. */
final class Replies {
    private static final Logger LOG = LoggerFactory.getLogger(Replies.class);
    private static final String POLICY =
            "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

    /** Work that may block, and that ends the response unless it throws. */
    interface Work {
        void serve(RoutingContext request) throws Exception;
    }

    private Replies() {}

    static void send(RoutingContext request, int status, String type, Buffer body) {
        request.response()
                .setStatusCode(status)
                .putHeader("Content-Type", type + "; charset=utf-8")
                .putHeader("Content-Security-Policy", POLICY)
                .putHeader("Cross-Origin-Resource-Policy", "same-origin")
                .putHeader("X-Content-Type-Options", "nosniff")
                .putHeader("Cache-Control", "no-store")
                .end(body);
    }

    static void text(RoutingContext request, int status, String line) {
        send(request, status, "text/plain", Buffer.buffer(line + "\n"));
    }

    static void json(RoutingContext request, int status, Map<String, ?> value) {
        send(request, status, "application/json", Buffer.buffer(Jsoner.serialize(value)));
    }

    /** Runs work on a pool, and answers a failure with its cause. */
    static Handler<RoutingContext> on(WorkerExecutor pool, Work work) {
        return request -> pool.executeBlocking(
                        () -> {
                            work.serve(request);
                            return true;
                        },
                        false)
                .onFailure(failure -> failed(request, failure));
    }

    private static void failed(RoutingContext request, Throwable failure) {
        int status = 500;
        if (failure instanceof BrokerException refusal) {
            status = refusal.kind() == BrokerException.Kind.UNREACHABLE ? 503 : 409;
        } else if (failure instanceof IllegalArgumentException) {
            status = 400;
        } else if (failure instanceof IllegalStateException) {
            status = 409;
        } else {
            LOG.warn("The console failed to answer {}", request.normalizedPath(), failure);
        }
        json(
                request,
                status,
                Map.of("error", Secrets.hide(Objects.requireNonNullElse(failure.getMessage(), failure.toString()))));
    }
}
