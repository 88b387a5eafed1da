package dev.warren.component;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.camel.AsyncCallback;
import org.apache.camel.AsyncProcessor;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePattern;
import org.apache.camel.Expression;
import org.apache.camel.component.springrabbit.SpringRabbitMQConstants;
import org.apache.camel.model.ToDynamicDefinition;
import org.apache.camel.processor.SendDynamicProcessor;
import org.apache.camel.processor.SendProcessor;
import org.apache.camel.support.CamelContextHelper;
import org.apache.camel.support.ExpressionAdapter;
import org.apache.camel.support.LanguageSupport;
import org.apache.camel.support.processor.DelegateAsyncProcessor;
import org.apache.camel.util.StringHelper;
import org.jspecify.annotations.Nullable;

/**
 * Sends to the URI of a {@code toD} or {@code wireTap}. Camel would paste a message's text into the URI and parse that
 * for each message, so that a key with {@code &} or {@code +} in it changes the options or the key. Here the exchange
 * and the key go to one static endpoint as values, and any other option takes only text that a URI leaves alone.
 */
final class DynamicUri {
    private static final Pattern PLAIN = Pattern.compile("[\\p{L}\\p{N}_.:*/@-]*");
    private static final Pattern RAW = Pattern.compile("^RAW[({](.*)[)}]$");
    private static final String KEY = "routingKey=";

    private final CamelContext camel;
    /** The expressions for the override headers. */
    private final Map<String, Expression> overrides = new LinkedHashMap<>();
    /** What remains of the URI. */
    private final StringBuilder rest = new StringBuilder();

    DynamicUri(CamelContext camel, String uri) {
        this.camel = camel;
        List<String> pieces = split(StringHelper.after(uri, ":").replaceFirst("^//", ""));
        String exchange = pieces.get(0);
        List<String> options = pieces.subList(1, pieces.size());
        boolean declares = options.stream()
                .anyMatch(
                        option -> option.matches("(?s)(exchangeType|queues|arg\\.exchange\\.|autoDeclareProducer).*"));
        if (isDynamic(exchange) && !declares) {
            overrides.put(SpringRabbitMQConstants.EXCHANGE_OVERRIDE_NAME, simple(exchange));
            exchange = SpringRabbitMQConstants.DEFAULT_EXCHANGE_NAME;
        }
        rest.append(StringHelper.before(uri, ":")).append(':').append(exchange);
        char separator = '?';
        for (String option : options) {
            if (option.startsWith(KEY) && isDynamic(option)) {
                String key = RAW.matcher(option.substring(KEY.length())).replaceFirst("$1");
                overrides.put(SpringRabbitMQConstants.ROUTING_OVERRIDE_KEY, simple(key));
            } else {
                rest.append(separator).append(option);
                separator = '&';
            }
        }
    }

    /** The path, then each option. A separator within an expression is none. */
    private static List<String> split(String uri) {
        List<String> pieces = new ArrayList<>();
        int start = 0;
        for (int i = 0; i < uri.length(); i++) {
            if (uri.startsWith("${", i)) {
                i = endOfExpression(uri, i) - 1;
            } else if (uri.charAt(i) == (pieces.isEmpty() ? '?' : '&')) {
                pieces.add(uri.substring(start, i));
                start = i + 1;
            }
        }
        pieces.add(uri.substring(start));
        return pieces;
    }

    private static int endOfExpression(String text, int start) {
        int depth = 0;
        for (int i = start; i < text.length(); i++) {
            if (text.charAt(i) == '{') {
                depth++;
            } else if (text.charAt(i) == '}' && --depth == 0) {
                return i + 1;
            }
        }
        return text.length();
    }

    private static boolean isDynamic(String text) {
        return LanguageSupport.hasSimpleFunction(text);
    }

    private Expression simple(String text) {
        Expression expression = camel.resolveLanguage("simple").createExpression(text);
        expression.init(camel);
        return expression;
    }

    /** The processor that takes the place of Camel's for that step. */
    AsyncProcessor sender(ToDynamicDefinition step) {
        return new DelegateAsyncProcessor(send(step)) {
            @Override
            public boolean process(Exchange exchange, AsyncCallback callback) {
                // Left behind by a failure, the headers would steer the error handler's publish.
                AsyncCallback clean = doneSync -> {
                    overrides.keySet().forEach(exchange.getMessage()::removeHeader);
                    callback.done(doneSync);
                };
                try {
                    // As on the stock component, a header that the route has set comes first.
                    overrides.forEach((header, value) ->
                            exchange.getMessage().getHeaders().computeIfAbsent(header, name -> text(value, exchange)));
                } catch (RuntimeException e) {
                    exchange.setException(e);
                    clean.done(true);
                    return true;
                }
                return processor.process(exchange, clean);
            }
        };
    }

    private AsyncProcessor send(ToDynamicDefinition step) {
        String uri = rest.toString();
        ExchangePattern pattern = CamelContextHelper.parse(camel, ExchangePattern.class, step.getPattern());
        if (!isDynamic(uri)) {
            SendProcessor send = new SendProcessor(camel.getEndpoint(uri), pattern);
            send.setVariableSend(parse(step.getVariableSend()));
            send.setVariableReceive(parse(step.getVariableReceive()));
            return send;
        }
        SendDynamicProcessor send = new SendDynamicProcessor(uri, checked(uri));
        send.setCamelContext(camel);
        send.setPattern(pattern);
        send.setAllowOptimisedComponents(false);
        send.setIgnoreInvalidEndpoint(Boolean.parseBoolean(parse(step.getIgnoreInvalidEndpoint())));
        send.setVariableSend(parse(step.getVariableSend()));
        send.setVariableReceive(parse(step.getVariableReceive()));
        if (step.getCacheSize() != null) {
            send.setCacheSize(CamelContextHelper.parseInt(camel, step.getCacheSize()));
        }
        return send;
    }

    private @Nullable String parse(@Nullable String option) {
        return CamelContextHelper.parseText(camel, option);
    }

    private Expression checked(String uri) {
        List<Object> pieces = new ArrayList<>();
        int from = 0;
        for (int at = uri.indexOf("${"); at >= 0; at = uri.indexOf("${", from)) {
            pieces.add(uri.substring(from, at));
            from = endOfExpression(uri, at);
            pieces.add(simple(uri.substring(at, from)));
        }
        pieces.add(uri.substring(from));
        return new ExpressionAdapter() {
            @Override
            public Object evaluate(Exchange exchange) {
                StringBuilder filled = new StringBuilder();
                pieces.forEach(piece ->
                        filled.append(piece instanceof Expression value ? plain(text(value, exchange)) : piece));
                return filled.toString();
            }
        };
    }

    private static String plain(String value) {
        if (!PLAIN.matcher(value).matches()) {
            throw new IllegalArgumentException(
                    "'" + value + "' cannot be part of a URI, which would change its meaning."
                            + " Only routingKey and an exchange that is not declared take any text.");
        }
        return value;
    }

    private static String text(Expression expression, Exchange exchange) {
        String text = expression.evaluate(exchange, String.class);
        return text == null ? "" : text;
    }
}
