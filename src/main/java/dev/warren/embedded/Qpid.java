package dev.warren.embedded;

import java.lang.reflect.Field;
import java.nio.file.Path;
import java.security.Principal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import javax.security.auth.Subject;
import javax.security.auth.x500.X500Principal;
import org.apache.qpid.server.configuration.updater.TaskExecutor;
import org.apache.qpid.server.configuration.updater.TaskExecutorImpl;
import org.apache.qpid.server.logging.EventLogger;
import org.apache.qpid.server.model.Broker;
import org.apache.qpid.server.model.BrokerImpl;
import org.apache.qpid.server.model.Port;
import org.apache.qpid.server.model.Queue;
import org.apache.qpid.server.model.SystemConfig;
import org.apache.qpid.server.model.VirtualHostNode;
import org.apache.qpid.server.model.port.AmqpPort;
import org.apache.qpid.server.queue.QueueEntryIterator;
import org.apache.qpid.server.security.SubjectExecutionContext;
import org.apache.qpid.server.store.MemorySystemConfigImpl;
import org.apache.qpid.server.store.derby.DerbyUtils;

/** Qpid itself, opened without its launcher, which prints failures on standard output and then hides them. */
final class Qpid implements AutoCloseable {

    private final Principal system = new X500Principal("CN=system");
    private final Subject subject = new Subject(true, Set.of(system), Set.of(), Set.of());
    private final TaskExecutor executor = new TaskExecutorImpl();
    private final SystemConfig<?> config;

    Qpid(Path store) {
        String settings =
                Objects.requireNonNull(Qpid.class.getResource("qpid.json")).toExternalForm();
        // Or Derby writes derby.log into the working folder.
        DerbyUtils.configureDerbyLogging();
        RabbitProtocol.replaceStockPlugin();
        executor.start();
        config = asSystem(() -> new MemorySystemConfigImpl(
                executor,
                new EventLogger(),
                system,
                Map.of(
                        SystemConfig.TYPE,
                        MemorySystemConfigImpl.SYSTEM_CONFIG_TYPE,
                        SystemConfig.INITIAL_CONFIGURATION_LOCATION,
                        settings,
                        SystemConfig.STARTUP_LOGGED_TO_SYSTEM_OUT,
                        false,
                        SystemConfig.CONTEXT,
                        Map.of("warren.store", store.toString(), "qpid.work_dir", store.toString()))));
    }

    /** Recovers the store. After a crash any message may have been delivered, and is marked so. */
    void open(boolean crashed) {
        Broker<?> broker = asSystem(() -> {
            config.open();
            return broker();
        });
        removeShutdownHook(broker);
        VirtualHostNode<?> node = broker.findDefautVirtualHostNode();
        for (Queue<?> queue : node.getVirtualHost().getChildren(Queue.class)) {
            for (QueueEntryIterator entries = queue.queueEntryIterator(); entries.advance(); ) {
                if (crashed) {
                    entries.getNode().setRedelivered();
                }
                Expiry.watch(entries.getNode());
            }
        }
    }

    /** Starts to accept clients, and returns the port. */
    int listen(int port) {
        Map<String, Object> attributes = Map.of(
                Port.NAME,
                "amqp",
                Port.PORT,
                port,
                Port.PROTOCOLS,
                List.of("AMQP_0_9_1"),
                AmqpPort.BINDING_ADDRESS,
                EmbeddedBroker.HOST,
                AmqpPort.AUTHENTICATION_PROVIDER,
                "plain");
        return asSystem(() -> broker().createChild(Port.class, attributes).getBoundPort());
    }

    @Override
    public void close() {
        try {
            asSystem(() -> config.closeAsync().join());
        } finally {
            executor.stop();
        }
    }

    /** Qpid's hook would close the broker while the routes are still draining. */
    private static void removeShutdownHook(Broker<?> broker) {
        try {
            Field hook = BrokerImpl.class.getDeclaredField("_shutdownHook");
            hook.setAccessible(true);
            Runtime.getRuntime().removeShutdownHook((Thread) hook.get(broker));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This version of Qpid keeps its shutdown hook elsewhere", e);
        }
    }

    private Broker<?> broker() {
        return (Broker<?>) config.getContainer();
    }

    private <T> T asSystem(Supplier<T> work) {
        return SubjectExecutionContext.withSubjectUnchecked(subject, work::get);
    }
}
