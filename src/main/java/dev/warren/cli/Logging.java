package dev.warren.cli;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.slf4j.LoggerFactory;

/** Sends Logback's events to the terminal. It is set up from code, so that the library configures nobody's logging. */
final class Logging extends UnsynchronizedAppenderBase<ILoggingEvent> {
    /** A route's {@code log} steps write to the logger of this name and the route's id. */
    static final String ROUTES = "route.";

    private static final String LEVEL = "warren.log.level";
    private static final List<String> LEVELS = List.of("error", "warn", "info", "debug");
    /** Libraries that are heard only from a warning up. */
    private static final List<String> CHATTY =
            List.of("org.apache.camel", "org.springframework", "io.vertx", "io.netty");
    /** The embedded broker, which warns of what is normal for a client to do. */
    private static final List<String> BROKER = List.of("org.apache.qpid", "DERBY");
    /** Loggers that repeat, at length, a failure which the route's consumer or Warren reports in one line. */
    private static final List<String> REPEATING = List.of(
            "org.apache.camel.processor.errorhandler.DefaultErrorHandler",
            "org.apache.camel.impl.engine.AbstractCamelContext",
            "com.rabbitmq");

    private static volatile boolean configured;

    private final Terminal terminal;
    private final boolean debug;

    private Logging(Terminal terminal, boolean debug) {
        this.terminal = terminal;
        this.debug = debug;
    }

    static void configure(Settings settings, Terminal terminal) {
        String name = settings.get(LEVEL).orElse("info").toLowerCase(Locale.ROOT);
        if (!LEVELS.contains(name)) {
            throw new Failure(LEVEL + "=" + name + " is not valid. Use one of " + String.join(", ", LEVELS) + ".");
        }
        boolean debug = name.equals("debug");
        Level level = debug ? Level.INFO : Level.toLevel(name);
        LoggerContext logs = (LoggerContext) LoggerFactory.getILoggerFactory();
        logs.reset();
        Logging appender = new Logging(terminal, debug);
        appender.setContext(logs);
        appender.start();
        Logger root = logs.getLogger(Logger.ROOT_LOGGER_NAME);
        root.addAppender(appender);
        root.setLevel(level);
        logs.getLogger("route").setLevel(debug ? Level.DEBUG : Level.INFO);
        if (debug) {
            logs.getLogger("dev.warren").setLevel(Level.DEBUG);
        } else {
            CHATTY.forEach(logger -> logs.getLogger(logger).setLevel(level.equals(Level.INFO) ? Level.WARN : level));
            BROKER.forEach(logger -> logs.getLogger(logger).setLevel(Level.ERROR));
            REPEATING.forEach(logger -> logs.getLogger(logger).setLevel(Level.OFF));
        }
        configured = true;
    }

    static boolean isConfigured() {
        return configured;
    }

    @Override
    protected void append(ILoggingEvent event) {
        String logger = event.getLoggerName();
        if (logger.startsWith(ROUTES) && event.getLevel().equals(Level.INFO)) {
            terminal.say(logger.substring(ROUTES.length()), String.valueOf(event.getFormattedMessage()));
            return;
        }
        String time = LocalTime.ofInstant(event.getInstant(), ZoneId.systemDefault())
                .format(DateTimeFormatter.ofPattern("HH:mm:ss.SSS"));
        String source = debug || logger.startsWith(ROUTES) || !logger.contains(".") ? logger + ": " : "";
        terminal.log("%s %-5s %s%s".formatted(time, event.getLevel(), source, withCause(event)));
    }

    private String withCause(ILoggingEvent event) {
        String message = String.valueOf(event.getFormattedMessage());
        if (!(event.getThrowableProxy() instanceof ThrowableProxy thrown)) {
            return message;
        }
        if (debug) {
            return message
                    + System.lineSeparator()
                    + ThrowableProxyUtil.asString(thrown).stripTrailing();
        }
        String cause = Failures.explain(thrown.getThrowable());
        return (message.contains(cause) ? message : message + ": " + cause).replaceAll("\\s*\\R\\s*", " ");
    }
}
