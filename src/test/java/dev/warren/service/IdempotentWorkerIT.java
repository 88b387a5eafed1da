package dev.warren.service;

import static dev.warren.service.Built.succeed;
import static dev.warren.testing.BareClient.eventually;
import static dev.warren.testing.WarrenCommand.warren;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.rabbitmq.client.MessageProperties;
import dev.warren.testing.BareClient;
import dev.warren.testing.OnRabbit;
import dev.warren.testing.Skip;
import dev.warren.testing.TcpProxy;
import dev.warren.testing.TestBroker;
import dev.warren.testing.WarrenProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The fifth recipe on PostgreSQL, killed at each of the moments at which a row could be lost or doubled. */
@OnRabbit
class IdempotentWorkerIT {
    private static final String POSTGRES = System.getenv("WARREN_TEST_POSTGRES");
    private static final String QUEUE = "payments";
    private static final int PAYMENTS = 200;

    @TempDir
    static Path folder;

    private final TestBroker broker;
    private final BareClient client;
    private final String schema = BareClient.unique("recipe").replace('-', '_');
    private final String url = POSTGRES + (POSTGRES.contains("?") ? "&" : "?") + "currentSchema=" + schema;
    private Connection database;

    IdempotentWorkerIT(TestBroker broker, BareClient client) {
        this.broker = broker;
        this.client = client;
    }

    @BeforeAll
    static void fetchTheJars() throws IOException {
        assumeTrue(POSTGRES != null, () -> Skip.because("No PostgreSQL: set WARREN_TEST_POSTGRES to a JDBC URL"));
        succeed(Built.maven("-f", "lib").in(Built.recipe("idempotent-worker", folder)));
    }

    @BeforeEach
    void createTheTableAndTheQueue() throws IOException, SQLException {
        database = DriverManager.getConnection(url);
        execute("CREATE SCHEMA " + schema + "; " + Files.readString(folder.resolve("schema.sql")));
        client.deleteQueue(QUEUE);
        client.call(channel -> channel.queueDeclare(QUEUE, true, false, false, Map.of("x-queue-type", "quorum")));
    }

    @AfterEach
    void dropTheSchema() throws SQLException {
        execute("DROP SCHEMA " + schema + " CASCADE");
        database.close();
    }

    @Test
    void isCheckedWithoutItsDatabase() {
        succeed(warren("check", "--strict").property("database.url", "unused").in(folder));
    }

    @Test
    void killedBetweenTheIdAndTheRowItLosesNothing() throws SQLException {
        try (WarrenProcess worker = worker(broker.url())) {
            execute("BEGIN; LOCK TABLE payments");
            publish();
            eventually().until(() -> count("pg_locks WHERE NOT granted AND relation = 'payments'::regclass") == 1);
            worker.kill();
            execute("COMMIT");
        }
        assertThat(count("camel_messageprocessed")).isZero();

        finishesWithEachRowOnce();
    }

    @Test
    void killedBetweenTheCommitAndTheAckItDoublesNothing() throws SQLException {
        try (TcpProxy network = TcpProxy.to(broker);
                WarrenProcess worker = worker(network.url())) {
            execute("BEGIN; LOCK TABLE payments");
            publish();
            eventually().until(() -> count("pg_locks WHERE NOT granted AND relation = 'payments'::regclass") == 1);
            network.stall();
            execute("COMMIT");
            eventually().until(() -> count("payments") > 0);
            worker.kill();
        }
        client.awaitDepth(QUEUE, PAYMENTS);

        finishesWithEachRowOnce();
    }

    private void finishesWithEachRowOnce() throws SQLException {
        client.awaitConsumers(QUEUE, 0);
        try (WarrenProcess worker = worker(broker.url())) {
            publish(PAYMENTS);
            eventually().until(() -> count("(SELECT DISTINCT payment FROM payments) AS once") == PAYMENTS + 1);
            worker.stop();
        }
        assertThat(count("payments")).isEqualTo(PAYMENTS + 1);
        assertThat(client.depth(QUEUE) + client.depth(QUEUE + ".dead")).isZero();
    }

    private WarrenProcess worker(String brokerUrl) {
        WarrenProcess worker = warren("run", "--http", "off")
                .broker(brokerUrl)
                .property("database.url", url)
                .in(folder)
                .start();
        client.awaitConsumers(QUEUE, 1);
        return worker;
    }

    private void publish() {
        for (int number = 0; number < PAYMENTS; number++) {
            publish(number);
        }
    }

    private void publish(int number) {
        client.publish(
                "",
                QUEUE,
                MessageProperties.PERSISTENT_BASIC
                        .builder()
                        .messageId("payment-" + number)
                        .build(),
                ("{\"number\": " + number + "}").getBytes(UTF_8));
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = database.createStatement()) {
            statement.execute(sql);
        }
    }

    private int count(String rows) throws SQLException {
        try (Statement statement = database.createStatement();
                ResultSet result = statement.executeQuery("SELECT count(*) FROM " + rows)) {
            result.next();
            return result.getInt(1);
        }
    }
}
