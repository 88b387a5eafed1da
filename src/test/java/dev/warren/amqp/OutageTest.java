package dev.warren.amqp;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class OutageTest {
    @Test
    void anAttemptThatBeganBeforeTheOutageEndedDoesNotBeginAnother() {
        Logger logger = (Logger) LoggerFactory.getLogger(Outage.class);
        ListAppender<ILoggingEvent> log = new ListAppender<>();
        log.start();
        logger.addAppender(log);
        try {
            Outage outage = new Outage();
            long during = System.nanoTime();
            outage.begin(unreachable("news: first"), during);
            outage.begin(unreachable("news: same"), System.nanoTime());
            outage.end("node");
            outage.begin(unreachable("news: stale"), during);
            outage.begin(unreachable("news: next"), System.nanoTime());
        } finally {
            logger.detachAppender(log);
        }

        assertThat(log.list)
                .map(event -> event.getFormattedMessage().split("\\.")[0])
                .filteredOn(line -> line.startsWith("news"))
                .containsExactly("news: first", "news: next");
    }

    private static BrokerException unreachable(String message) {
        return new BrokerException(BrokerException.Kind.UNREACHABLE, message);
    }
}
