package dev.warren.amqp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.rabbitmq.client.Address;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BrokerUrlTest {

    @ParameterizedTest
    @CsvSource({
        "amqp://host, 5672, /, guest, guest",
        "amqp://host/, 5672, /, guest, guest",
        "amqps://ann:secret@host/%2F, 5671, /, ann, secret",
        "amqp://ann:p%40ss+w%2Frd@host:1234/shop, 1234, shop, ann, p@ss+w/rd",
        "amqp://ann:p@ss:#?@host, 5672, /, ann, p@ss:#?"
    })
    void readsItsParts(String text, int port, String virtualHost, String user, String password) {
        BrokerUrl url = BrokerUrl.parse(text);

        assertThat(url.addresses()).containsExactly(new Address("host", port));
        assertThat(url.virtualHost()).isEqualTo(virtualHost);
        assertThat(url.username()).isEqualTo(user);
        assertThat(url.password()).isEqualTo(password);
    }

    @ParameterizedTest
    @ValueSource(strings = {"amqp://u:p@a:1,[::1]:2/v", "amqp://u:p@a:1/v, amqp://u:p@[::1]:2/v"})
    void readsTheNodesOfACluster(String text) {
        assertThat(BrokerUrl.parse(text).addresses()).containsExactly(new Address("a", 1), new Address("::1", 2));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "http://ann:secret@host",
                "ann:secret@host",
                "amqp://ann:secret@",
                "amqp://ann:secret",
                "amqp://ann:secret%@host",
                "amqp://ann:secret/x@host",
                "amqp://ann:secret@host:99999",
                "amqp://ann:secret@host?heartbeat=1",
                "amqp://ann:secret@a,amqp://bob:secret@b"
            })
    void refusesAMalformedOneWithoutShowingThePassword(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> BrokerUrl.parse(text))
                .withMessageContaining("malformed")
                .withMessageNotContaining("secret")
                .withNoCause();
    }

    @Test
    void printsNoPassword() {
        assertThat(BrokerUrl.parse("amqp://ann:secret@a,b/shop")).hasToString("amqp://a:5672,b:5672/shop");
    }

    @Test
    void aCauseShowsNoPasswordOrControlCharacter() {
        assertThat(Causes.oneLine("at jdbc://ann:secret@db?password=secret&x=1\n\u001b[31m http://host:80/a"))
                .isEqualTo("at jdbc://ann:xxxxxx@db?password=xxxxxx&x=1 [31m http://host:80/a");
    }
}
