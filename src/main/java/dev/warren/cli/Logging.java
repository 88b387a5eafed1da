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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.camel.util.json.Jsoner;
import org.slf4j.LoggerFactory;

/** Sends Logback's events to the terminal. It is set up from code, so that the library configures nobody's logging. */
final class Logging extends UnsynchronizedAppenderBase<ILoggingEvent> {
    /** A route's {@code log} steps write to the logger of this name and the route's id. */
    static final String ROUTES = "route.";

    private static final String LEVEL = "warren.log.level";
    private static final String FORMAT = "warren.log.format";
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
    private final boolean json;

    private Logging(Terminal terminal, boolean debug, boolean json) {
        this.terminal = terminal;
        this.debug = debug;
        this.json = json;
    }

    static void configure(CommandSettings settings, Terminal terminal) {
        String name = settings.get(LEVEL).orElse("info").toLowerCase(Locale.ROOT);
        if (!LEVELS.contains(name)) {
            throw new Failure(LEVEL + "=" + name + " is not valid. Use one of " + String.join(", ", LEVELS) + ".");
        }
        String format = settings.get(FORMAT).orElse("text").toLowerCase(Locale.ROOT);
        if (!List.of("text", "json").contains(format)) {
            throw new Failure(FORMAT + "=" + format + " is not valid. Use text or json.");
        }
        boolean debug = name.equals("debug");
        Level level = debug ? Level.INFO : Level.toLevel(name);
        LoggerContext logs = (LoggerContext) LoggerFactory.getILoggerFactory();
        logs.reset();
        Logging appender = new Logging(terminal, debug, format.equals("json"));
        appender.setContext(logs);
        appender.start();
        Logger root = logs.getLogger(Logger.ROOT_LOGGER_NAME);
        root.setLevel(level);
        logs.getLogger("route").setLevel(debug ? Level.DEBUG : Level.INFO);
        if (debug) {
            logs.getLogger("dev.warren").setLevel(Level.DEBUG);
        } else {
            CHATTY.forEach(logger -> logs.getLogger(logger).setLevel(level.equals(Level.INFO) ? Level.WARN : level));
            BROKER.forEach(logger -> logs.getLogger(logger).setLevel(Level.ERROR));
            REPEATING.forEach(logger -> logs.getLogger(logger).setLevel(Level.OFF));
        }
        // Last, since the reset has left every logger at DEBUG.
        root.addAppender(appender);
        configured = true;
    }

    static boolean isConfigured() {
        return configured;
    }

    @Override
    protected void append(ILoggingEvent event) {
        String logger = event.getLoggerName();
        if (json) {
            appendJson(event);
            return;
        }
        if (logger.startsWith(ROUTES) && event.getLevel().equals(Level.INFO)) {
            terminal.say(logger.substring(ROUTES.length()), String.valueOf(event.getFormattedMessage()));
            return;
        }
        String time = LocalTime.ofInstant(event.getInstant(), ZoneId.systemDefault())
                .format(DateTimeFormatter.ofPattern("HH:mm:ss.SSS"));
        String source = debug || logger.startsWith(ROUTES) || !logger.contains(".") ? logger + ": " : "";
        terminal.log("%s %-5s %s%s".formatted(time, event.getLevel(), source, withCause(event)));
    }

    private void appendJson(ILoggingEvent event) {
        String logger = event.getLoggerName();
        boolean ofRoute = logger.startsWith(ROUTES);
        boolean said = ofRoute && event.getLevel().equals(Level.INFO);
        Map<String, String> fields = new LinkedHashMap<>();
        fields.put("time", event.getInstant().toString());
        fields.put("level", event.getLevel().toString());
        fields.put(ofRoute ? "route" : "logger", ofRoute ? logger.substring(ROUTES.length()) : logger);
        fields.put("message", said ? withCause(event) : Printable.message(withCause(event)));
        event.getMDCPropertyMap().forEach(fields::putIfAbsent);
        terminal.record(Jsoner.serialize(fields), said);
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
        String cause = CauseChain.explain(thrown.getThrowable());
        return (message.contains(cause) ? message : message + ": " + cause).replaceAll("\\s*\\R\\s*", " ");
    }
}
