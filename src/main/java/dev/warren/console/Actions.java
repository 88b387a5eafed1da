package dev.warren.console;

import dev.warren.amqp.Broker;
import dev.warren.amqp.BrokerException;
import dev.warren.amqp.Message;
import dev.warren.amqp.QueueNames;
import dev.warren.amqp.operate.DeadLetters;
import dev.warren.amqp.operate.Draft;
import dev.warren.amqp.operate.Shipment;
import dev.warren.component.WarrenComponent;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.camel.CamelContext;
import org.apache.camel.util.json.JsonObject;
import org.apache.camel.util.json.Jsoner;
import org.jspecify.annotations.Nullable;

/** What the page does. Each action takes a JSON object, and answers with one. */
final class Actions {
    private static final int LISTED = 50;
    private static final int PREVIEW = 4_000;

    private final Watch watch;
    private final Depths depths;

    /** Works on a request's fields. */
    interface Action {
        Map<String, ?> on(Fields request) throws Exception;
    }

    record Fields(JsonObject json) {
        static Fields of(@Nullable String body) {
            JsonObject json = Jsoner.deserialize(String.valueOf(body).startsWith("{") ? body : "", (JsonObject) null);
            if (json == null) {
                throw new IllegalArgumentException("The request is not a JSON object.");
            }
            return new Fields(json);
        }

        Optional<String> optional(String name) {
            return json.get(name) instanceof String text && !text.isEmpty() ? Optional.of(text) : Optional.empty();
        }

        String text(String name) {
            return optional(name).orElse("");
        }

        Map<String, Object> headers() {
            Map<String, Object> headers = new HashMap<>();
            if (json.get("headers") instanceof JsonObject given) {
                given.forEach((name, value) -> headers.put(name, String.valueOf(value)));
            }
            return headers;
        }
    }

    Actions(Watch watch, Depths depths) {
        this.watch = watch;
        this.depths = depths;
    }

    /** By the last part of its path. */
    Map<String, Action> all() {
        return Map.of(
                "pause", this::pause,
                "resume", this::resume,
                "match", this::match,
                "publish", this::publish,
                "list", this::list,
                "replay", this::replay,
                "purge", this::purge);
    }

    private Map<String, ?> pause(Fields request) throws Exception {
        Watched route = watch.route(request.text("route"));
        if (!route.canPause()) {
            throw new IllegalStateException("Other routes call this one, and their messages would fail. Pause those.");
        }
        watch.camel().getRouteController().suspendRoute(route.id());
        return Map.of("state", route.state());
    }

    private Map<String, ?> resume(Fields request) throws Exception {
        Watched route = watch.route(request.text("route"));
        watch.camel().getRouteController().resumeRoute(route.id());
        return Map.of("state", route.state());
    }

    private Map<String, ?> match(Fields request) {
        List<Graph.Edge> edges =
                Graph.of(watch.routes()).matching(request.text("exchange"), request.text("key"), request.headers());
        return Map.of("edges", edges.stream().map(Graph.Edge::id).toList());
    }

    private Map<String, ?> publish(Fields request) throws InterruptedException {
        Draft draft = new Draft(
                request.text("exchange"),
                request.text("key"),
                request.optional("contentType").orElse("text/plain"),
                request.headers());
        Message message = draft.with(request.text("body").getBytes(StandardCharsets.UTF_8));
        Broker broker = watch.broker();
        broker.connect();
        Shipment shipment = new Shipment(broker, true);
        shipment.send(1, message);
        shipment.finish();
        Optional<Shipment.Refusal> refusal = shipment.refusal();
        if (refusal.isPresent()) {
            throw refusal.get().cause();
        }
        return Map.of("id", message.properties().getMessageId());
    }

    private Map<String, ?> list(Fields request) throws InterruptedException {
        DeadLetters letters = letters(request);
        List<Map<String, Object>> listed = new ArrayList<>();
        letters.list(DeadLetters.Selection.first(LISTED), letter -> {
            Map<String, Object> fields = letter.describe();
            fields.put("fingerprint", letter.fingerprint());
            fields.put("binary", letter.text().isEmpty());
            fields.put("preview", letter.preview(PREVIEW));
            listed.add(fields);
        });
        return Map.of("letters", listed, "depth", letters.depth());
    }

    private Map<String, ?> replay(Fields request) throws InterruptedException {
        return describe(letters(request)
                .replay(selection(request), request.optional("to").orElse(null)));
    }

    private Map<String, ?> purge(Fields request) throws InterruptedException {
        return describe(letters(request).purge(selection(request)));
    }

    private DeadLetters letters(Fields request) {
        String queue = request.text("queue");
        if (!QueueNames.isDead(queue)) {
            throw new IllegalArgumentException("'" + queue + "' is not the name of a dead queue.");
        }
        depths.doubt(queue);
        CamelContext camel = watch.camel();
        return new DeadLetters(
                watch.broker(), queue, WarrenComponent.of(camel).policyDeliveryLimit(), () -> !camel.isStarted());
    }

    /** One letter, or as many as the page has told its user of. */
    private static DeadLetters.Selection selection(Fields request) {
        Optional<String> fingerprint = request.optional("fingerprint");
        if (fingerprint.isPresent()) {
            return new DeadLetters.Selection(1, letter -> letter.fingerprint().equals(fingerprint.get()));
        }
        if (request.json().get("first") instanceof Number first) {
            return DeadLetters.Selection.first(first.longValue());
        }
        throw new IllegalArgumentException("Say which dead letters, by fingerprint or first.");
    }

    private static Map<String, ?> describe(DeadLetters.Outcome outcome) {
        BrokerException failure = outcome.failure();
        return Map.of(
                "removed",
                outcome.removed(),
                "homeless",
                outcome.homeless(),
                "failure",
                failure == null ? "" : String.valueOf(failure.getMessage()));
    }
}
