package dev.warren.amqp;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.ShutdownSignalException;
import org.jspecify.annotations.Nullable;

/** An expected failure at the broker. Its message is fit to show to a user, and it has no stack trace. */
public final class BrokerException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** What went wrong, for callers that act on it. */
    public enum Kind {
        /** No broker answers, or the connection broke. */
        UNREACHABLE,
        /** The broker refuses the credentials, the virtual host or the operation, or its certificate is not trusted. */
        REFUSED,
        /** The exchange or queue does not exist, or no binding matches. */
        UNROUTABLE,
        /** The broker would not store the message. */
        REJECTED,
        /** No confirm or reply came in time. The message may still have arrived. */
        TIMEOUT,
        /** The server answered a call with an error. */
        ERROR_REPLY,
        /** What the broker has or allows contradicts what was asked. */
        CONFLICT,
        /** The message or name breaks a rule of the protocol, and was not sent. */
        INVALID
    }

    private final Kind kind;
    private final int code;

    BrokerException(Kind kind, String message) {
        this(kind, message, 0);
    }

    private BrokerException(Kind kind, String message, int code) {
        super(message, null, true, false);
        this.kind = kind;
        this.code = code;
    }

    /** What went wrong. */
    public Kind kind() {
        return kind;
    }

    /** Explains a failure of the RabbitMQ client. {@code doing} opens the message, as in "Cannot declare queue 'q'". */
    public static BrokerException of(String doing, Throwable failure) {
        if (failure instanceof BrokerException known) {
            return known;
        }
        Throwable root = failure;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof ShutdownSignalException signal) {
                if (signal.getReason() instanceof AMQP.Channel.Close close) {
                    return closed(doing, close.getReplyCode(), close.getReplyText());
                }
                if (signal.getReason() instanceof AMQP.Connection.Close close) {
                    return closed(doing, close.getReplyCode(), close.getReplyText());
                }
            }
            root = cause;
        }
        Kind kind = root instanceof IllegalArgumentException ? Kind.INVALID : Kind.UNREACHABLE;
        return new BrokerException(kind, doing + ": " + Causes.reason(root));
    }

    private static BrokerException closed(String doing, int code, @Nullable String text) {
        String reason = Causes.oneLine(String.valueOf(text));
        if (reason.contains("transient_nonexcl_queues")) {
            return new BrokerException(
                    Kind.CONFLICT, doing + ": this broker refuses queues that are not durable. Make it durable.");
        }
        Kind kind = switch (code) {
            case AMQP.NOT_FOUND -> Kind.UNROUTABLE;
            // An exclusive consumer elsewhere is no refusal: this one stands by until that one goes.
            case AMQP.ACCESS_REFUSED -> reason.contains("exclusive use") ? Kind.UNREACHABLE : Kind.REFUSED;
            case AMQP.NOT_ALLOWED, AMQP.INVALID_PATH -> Kind.REFUSED;
            case AMQP.REPLY_SUCCESS, AMQP.CONNECTION_FORCED, AMQP.RESOURCE_LOCKED, AMQP.INTERNAL_ERROR ->
                Kind.UNREACHABLE;
            default -> Kind.CONFLICT;
        };
        return new BrokerException(kind, doing + ": " + reason, code);
    }

    /** Whether what was asked about does not exist. A queue whose node is down gets the same code, and does. */
    public boolean isAbsence() {
        return kind == Kind.UNROUTABLE && !String.valueOf(getMessage()).contains("home node");
    }

    /** Whether the queue is another connection's exclusive one. */
    public boolean isLocked() {
        return code == AMQP.RESOURCE_LOCKED;
    }

    /** Whether waiting is the remedy: the broker is away, or someone else has yet to declare what is missing. */
    boolean mayPass() {
        return kind == Kind.UNREACHABLE || kind == Kind.UNROUTABLE;
    }
}
