package dev.warren.testing;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Runs tests on the RabbitMQ that the whole test JVM shares. Constructors, lifecycle methods and tests may take a
 * {@link TestBroker} and a {@link BareClient}, which is the same one throughout a test and is closed after it.
 *
 * <pre>{@code
 * @OnRabbit
 * class RelayTest {
 *     @Test
 *     void keepsTheBody(TestBroker broker, BareClient client) {
 *         String in = client.queue("in");
 *         client.publish(in, "hello");
 *         assertThat(client.takeText(in)).isEqualTo("hello");
 *     }
 * }
 * }</pre>
 *
 * <p>The broker is the URL in {@code WARREN_TEST_BROKER}, else a container where Docker runs, else a
 * {@code rabbitmq-server} from the PATH. With none the tests are skipped, or fail if {@code CI=true}. A test that harms
 * its broker starts a {@link RabbitNode} of its own.
 */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@Inherited
@ExtendWith(SharedRabbit.class)
public @interface OnRabbit {}
