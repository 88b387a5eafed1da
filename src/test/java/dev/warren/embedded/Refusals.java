package dev.warren.embedded;

import static dev.warren.testing.BareClient.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import dev.warren.testing.BareClient;
import dev.warren.testing.BareClient.OnChannel;

/** Provokes channel errors. */
final class Refusals {

    private Refusals() {}

    /** The code and text with which the broker closes a new channel over this work, and not its connection. */
    static String of(BareClient client, OnChannel<?> work) {
        Channel channel = client.channel();
        catchThrowable(() -> work.apply(channel));
        eventually().until(() -> !channel.isOpen());
        assertThat(channel.getCloseReason().getReason()).isInstanceOf(AMQP.Channel.Close.class);
        AMQP.Channel.Close close = (AMQP.Channel.Close) channel.getCloseReason().getReason();
        return close.getReplyCode() + " " + close.getReplyText();
    }

    static String ofPublish(BareClient client, String exchange, BasicProperties properties, int size) {
        return of(client, channel -> {
            channel.basicPublish(exchange, "key", properties, new byte[size]);
            return channel;
        });
    }
}
