package dev.warren.embedded;

/** A channel error, with RabbitMQ's code and wording, since clients tell causes apart by both. */
final class Refusal extends RuntimeException {

    private static final long serialVersionUID = 1L;

    private final int code;

    private Refusal(int code, String text) {
        super(text, null, false, false);
        this.code = code;
    }

    static Refusal accessRefused(String reason) {
        return new Refusal(403, "ACCESS_REFUSED - " + reason);
    }

    static Refusal notFound(String kind, String name) {
        return new Refusal(404, "NOT_FOUND - no " + describe(kind, name));
    }

    static Refusal locked(String queue) {
        return new Refusal(
                405, "RESOURCE_LOCKED - cannot obtain exclusive access to locked " + describe("queue", queue));
    }

    static Refusal precondition(String reason) {
        return new Refusal(406, "PRECONDITION_FAILED - " + reason);
    }

    static Refusal needsRabbit(String feature) {
        return precondition(feature + " needs RabbitMQ: the embedded broker does not have it");
    }

    static String describe(String kind, String name) {
        return kind + " '" + name + "' in vhost '/'";
    }

    int code() {
        return code;
    }

    String text() {
        return String.valueOf(getMessage());
    }
}
