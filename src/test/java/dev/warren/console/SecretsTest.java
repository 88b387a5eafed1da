package dev.warren.console;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "uri: ftp://me:hunter2hunter2@host/in",
                "uri: ftp://host/in?password=hunter2hunter2&binary=true",
                "uri: ftp://host/in?password=RAW(a&hunter2hunter2)",
                "  password: two words hunter2hunter2",
                "  clientSecret: \"hunter2hunter2\"",
                "  accessToken: hunter2hunter2",
                "  constant: Bearer hunter2hunter2"
            })
    void aSecretIsHidden(String line) {
        assertThat(Secrets.hide(line)).doesNotContain("hunter2").contains("xxxxxx");
    }

    @ParameterizedTest
    @ValueSource(strings = {"password: \"{{db.password}}\"", "uri: ftp://host:21/in?password={{ftp}}", "token: \",\""})
    void whatIsNoSecretStays(String line) {
        assertThat(Secrets.hide(line)).isEqualTo(line);
    }
}
