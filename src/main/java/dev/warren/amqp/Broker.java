package dev.warren.amqp;

import com.rabbitmq.client.Channel;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * A process's access to one broker. It has three connections, each opened when first needed: to publish, to consume
 * and to declare. So a broker that blocks publishers stops no consumer. Thread-safe.
 */
public final class Broker implements AutoCloseable {
    private final Dialer dialer;
    private final Threads threads = new Threads();
    private final Topologies topologies;
    private final Publisher publisher;
    private final Shelves shelves;
    private final Calls calls;
    private final Map<String, Tally> tallies = new ConcurrentHashMap<>();

    /** @param name what the connections are called at the broker, before their job */
    public Broker(Dialer dialer, String name) {
        this.dialer = dialer;
        Outage outage = new Outage();
        Link consuming = new Link(dialer, name + " consume", threads, outage);
        topologies = new Topologies(new Link(dialer, name + " declare", threads, outage), consuming, threads);
        publisher = new Publisher(new Link(dialer, name + " publish", threads, outage), topologies, threads);
        shelves = new Shelves(topologies);
        calls = new Calls(consuming, threads);
    }

    /**
     * Makes one attempt to connect, unless there is a connection.
     *
     * @throws BrokerException if the broker does not answer, or refuses
     */
    public void connect() {
        topologies.declaring().attempt();
    }

    /** A channel for the caller's own use, such as looking at queues. The caller closes it. */
    public Channel openChannel() {
        Link link = topologies.declaring();
        return link.channel(link.attempt());
    }

    /** As {@link #openChannel()}, on the one connection that may look at this process's private queues. */
    public Channel openConsumingChannel() {
        Link link = topologies.consuming();
        return link.channel(link.attempt());
    }

    /** Why the broker has stopped reading this process's publishes, or null if it has not. */
    public @Nullable String blockedBy() {
        return publisher.blockedBy();
    }

    /** The counts of the route with that id, since it was added. */
    public Tally tally(String route) {
        Tally tally = tallies.get(route);
        return tally != null ? tally : tallies.computeIfAbsent(route, unused -> new Tally());
    }

    /** The lane of that name, usually a route's id. */
    public Lane lane(String name) {
        return publisher.lane(name);
    }

    /** Gives back the publishing channels of a route that is gone. */
    public void retire(String route) {
        tallies.remove(route);
        publisher.retire(route);
        publisher.retire(Failures.lane(route));
    }

    /** The client side of request and reply. */
    public Calls calls() {
        return calls;
    }

    /**
     * Declares a producer's topology now or when the broker is back, and keeps it declared.
     *
     * @throws BrokerException if waiting cannot help
     */
    public Claim declare(Topology topology) {
        Claim claim = topologies.claim("producer", topology);
        try {
            claim.ensure();
        } catch (BrokerException e) {
            if (!e.mayPass()) {
                claim.close();
                throw e;
            }
        }
        return claim;
    }

    /** A subscription that has yet to be started. */
    public Subscription subscribe(Intake intake, Subscription.Handler handler) {
        return new Subscription(this, intake, handler);
    }

    /** A worker that takes no new work, and only resumes what it is given. */
    public Worker newWorker() {
        return new Worker(threads, () -> null);
    }

    /** Runs tasks that may block. */
    public Executor executor() {
        return threads;
    }

    /** The process is stopping: from now on a publish waits only briefly for a broker that is away or blocked. */
    public void stopping() {
        publisher.stopping();
    }

    Threads threads() {
        return threads;
    }

    Topologies topologies() {
        return topologies;
    }

    Publisher publisher() {
        return publisher;
    }

    Shelves shelves() {
        return shelves;
    }

    @Override
    public void close() {
        publisher.close();
        topologies.consuming().close();
        topologies.declaring().close();
        threads.close();
    }

    /** The broker's address, with no password. */
    @Override
    public String toString() {
        return dialer.toString();
    }
}
