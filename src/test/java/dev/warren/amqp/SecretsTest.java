package dev.warren.amqp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            at ftp://ann:pa/ss@host/in now            | at ftp://ann:xxxxxx@host/in now
            ftp://ann:p@ss@host                       | ftp://ann:xxxxxx@host
            ftp://ann:12/$1@host                      | ftp://ann:xxxxxx@host
            ftp://ann@example.org:pass@host           | ftp://ann@example.org:xxxxxx@host
            ftp://host:21/in?password=p@ss&binary=true | ftp://host:21/in?password=xxxxxx&binary=true
            ftp://host/in?password=RAW(a&b)c d)&x=1   | ftp://host/in?password=xxxxxx&x=1
            s3:b?secretKey=a/b&accessToken=c&region=d | s3:b?secretKey=xxxxxx&accessToken=xxxxxx&region=d
            No 'sql:x?password=it's' here             | No 'sql:x?password=xxxxxx' here
            -p warren.http.token=abc                  | -p warren.http.token=xxxxxx
            ?token=0123456789                         | ?token=xxxxxx
            password: two words                       | password: xxxxxx
            - clientSecret: "a b"                     | - clientSecret: xxxxxx
            with: {user: ann, password: a b, x: 1}    | with: {user: ann, password: xxxxxx, x: 1}
            Bad body {"api_key":"a\\"b","x":1}        | Bad body {"api_key":xxxxxx,"x":1}
            Sent Authorization: Basic YTpi twice      | Sent Authorization: xxxxxx twice
            constant: Bearer hunter2hunter2           | constant: Bearer xxxxxx
            """)
    void aSecretIsHiddenAndTheRestStays(String text, String shown) {
        assertThat(Secrets.hide(text)).isEqualTo(shown);
        assertThat(Secrets.hide(shown)).isEqualTo(shown);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n"})
    void aYamlValueIsHiddenOnAllItsLines(String lineEnd) {
        String yaml = """
                - password: %1$s
                    %2$s

                    %2$s
                  user: ann
                  secretKey:
                    %2$s
                  port: 21
                """.replace("\n", lineEnd);

        assertThat(Secrets.hide(yaml.formatted(">-", "hunter2"))).isEqualTo(yaml.formatted("xxxxxx", "xxxxxx"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "password: \"{{db.password}}\"",
                "uri: ftp://ann:{{ftp}}@host:21/in?password={{ftp}}",
                "smtp://host:25?to=ann@example.org",
                "http://host:80/a for ann@example.org",
                "token: \",\"",
                "Unexpected token: } at line 3",
                "routingKey=kern.info",
                "warren.broker.password-file=secret.txt"
            })
    void whatIsNoSecretStays(String line) {
        assertThat(Secrets.hide(line)).isEqualTo(line);
    }

    @Test
    void aCauseThatIsCutWithinAPasswordShowsNoneOfIt() {
        String text = ".".repeat(980) + " ftp://ann:hunter2hunter2@host";

        assertThat(Causes.describe(new IllegalStateException(text))).doesNotContain("hunter");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "://a:",
                "://a:1/",
                "@",
                " ",
                "a",
                "'",
                "\n ",
                "token=",
                "token: ",
                ",pwd:\"",
                "pwd=RAW(",
                "Basic "
            })
    void noTextTakesLong(String piece) {
        String run = piece.repeat(500_000 / piece.length());

        assertTimeoutPreemptively(Duration.ofSeconds(10), () -> {
            for (String start : new String[] {"", "password", "password=", "password: ", "pwd=\""}) {
                assertThat(Secrets.hide(start + run + "@")).isNotEmpty();
            }
        });
    }
}
