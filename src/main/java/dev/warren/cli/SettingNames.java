package dev.warren.cli;

import dev.warren.authoring.source.Spelling;
import java.util.Set;

/** Warren's own settings. Any other under {@code warren.} is a slip, which would leave a default in force unseen. */
final class SettingNames {
    static final Set<String> ALL = Set.of(
            "warren.broker",
            "warren.broker.username",
            "warren.broker.password",
            "warren.broker.password-file",
            "warren.tls.ca",
            "warren.tls.keystore",
            "warren.tls.keystore-password",
            "warren.retry.delays",
            "warren.delivery-limit",
            "warren.lib",
            "warren.reload",
            "warren.log.level",
            "warren.log.format",
            "warren.http.port",
            "warren.http.host",
            "warren.http.token",
            "warren.tracing.endpoint",
            "warren.embedded.data",
            "warren.embedded.port");

    private SettingNames() {}

    static void check(CommandSettings settings) {
        for (String key : settings.loadProperties().stringPropertyNames()) {
            if (key.startsWith("warren.") && !ALL.contains(key)) {
                String hint = Spelling.hint(key, ALL);
                throw new Failure("There is no setting " + key
                        + (hint.isEmpty() ? ". Names that start with 'warren.' are Warren's own." : hint));
            }
        }
    }
}
