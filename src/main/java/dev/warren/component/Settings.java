package dev.warren.component;

import com.rabbitmq.client.Address;
import com.rabbitmq.client.AddressResolver;
import dev.warren.amqp.BrokerUrl;
import dev.warren.amqp.Dialer;
import dev.warren.amqp.Tls;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.util.TimeUtils;
import org.springframework.amqp.rabbit.connection.AbstractConnectionFactory;
import org.springframework.amqp.rabbit.connection.ConnectionFactory;
import org.springframework.beans.DirectFieldAccessor;

/** The {@code warren.*} properties of the component. A bad value is an {@link IllegalArgumentException}. */
record Settings(CamelContext camel) {
    private static final String DEFAULT_URL = "amqp://127.0.0.1:5672";
    private static final String DEFAULT_DELAYS = "1s,5s,25s";
    /** RabbitMQ 4's default for quorum queues. */
    private static final int DEFAULT_DELIVERY_LIMIT = 20;

    private static final int MOST_DELAYS = 100;
    private static final Pattern DELAY = Pattern.compile("\\d{1,9}|(\\d{1,9}(ms|s|m|h|d))+");
    private static final Duration LONGEST_DELAY = Duration.ofDays(30);

    Dialer dialer() {
        String given = text("warren.broker").orElse(DEFAULT_URL);
        if (given.contains("@")) {
            keepOutOfLogs("broker");
        }
        BrokerUrl url = BrokerUrl.parse(given);
        String password = text("warren.broker.password")
                .or(() -> path("warren.broker.password-file").map(Settings::secret))
                .orElse(url.password());
        return Dialer.of(url.as(text("warren.broker.username").orElse(url.username()), password), tls());
    }

    /** Camel Main logs each property that was read, unless the last word of its name is known to mean a secret. */
    private void keepOutOfLogs(String word) {
        String known = camel.getCamelContextExtension().getAdditionalSensitiveKeywords();
        camel.getCamelContextExtension().setAdditionalSensitiveKeywords(known == null ? word : known + "," + word);
    }

    /** Dials what an application's own Spring connection factory would. */
    Dialer dialer(ConnectionFactory own) {
        if (!(own instanceof AbstractConnectionFactory spring)) {
            throw new IllegalArgumentException("The option connectionFactory needs a factory for one broker, such as a"
                    + " CachingConnectionFactory, not a " + own.getClass().getSimpleName() + ".");
        }
        // Spring has setters for these two, and no getters.
        DirectFieldAccessor fields = new DirectFieldAccessor(spring);
        List<Address> nodes = fields.getPropertyValue("addresses") instanceof List<?> addresses
                ? addresses.stream().map(Address.class::cast).toList()
                : List.of(new Address(spring.getHost(), spring.getPort()));
        AddressResolver resolver =
                fields.getPropertyValue("addressResolver") instanceof AddressResolver given ? given : () -> nodes;
        return Dialer.of(spring.getRabbitConnectionFactory(), resolver, tls());
    }

    private Tls tls() {
        return new Tls(
                path("warren.tls.ca").orElse(null),
                path("warren.tls.keystore").orElse(null),
                text("warren.tls.keystore-password").orElse(""));
    }

    private static String secret(Path file) {
        try {
            return Files.readString(file)
                    .replace("\uFEFF", "")
                    .lines()
                    .findFirst()
                    .orElse("");
        } catch (IOException e) {
            throw new IllegalArgumentException("Cannot read warren.broker.password-file " + file + " as UTF-8 text ("
                    + e.getClass().getSimpleName() + ").");
        }
    }

    List<Duration> retryDelays() {
        return delays("warren.retry.delays", text("warren.retry.delays").orElse(DEFAULT_DELAYS));
    }

    static List<Duration> delays(String name, String value) {
        List<String> parts =
                value.strip().equals("none") ? List.of() : List.of(value.strip().split("\\s*,\\s*", -1));
        if (parts.size() <= MOST_DELAYS && parts.stream().allMatch(DELAY.asMatchPredicate())) {
            List<Duration> delays = parts.stream().map(TimeUtils::toDuration).toList();
            if (delays.stream().allMatch(delay -> delay.compareTo(LONGEST_DELAY) <= 0)) {
                return delays;
            }
        }
        throw new IllegalArgumentException(name + " must be none, or up to " + MOST_DELAYS
                + " delays of up to 30d such as 500ms,5s,2m, not '" + value + "'.");
    }

    int deliveryLimit() {
        return policyDeliveryLimit().orElse(DEFAULT_DELIVERY_LIMIT);
    }

    OptionalInt policyDeliveryLimit() {
        Optional<String> limit = text("warren.delivery-limit");
        if (limit.isPresent() && !limit.get().matches("[1-9]\\d{0,8}")) {
            throw new IllegalArgumentException(
                    "warren.delivery-limit must be a whole number above 0, not '" + limit.get() + "'.");
        }
        return limit.stream().mapToInt(Integer::parseInt).findAny();
    }

    private Optional<Path> path(String name) {
        return text(name).map(Path::of);
    }

    private Optional<String> text(String name) {
        return camel.getPropertiesComponent().resolveProperty(name).filter(value -> !value.isBlank());
    }
}
