package dev.warren.cli;

import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Route;
import org.apache.camel.component.timer.TimerEndpoint;
import org.apache.camel.main.Main;
import org.apache.camel.main.SimpleMainShutdownStrategy;
import org.apache.camel.spi.InflightRepository;
import org.apache.camel.support.service.ServiceHelper;
import org.apache.camel.util.StopWatch;

/** Camel Main on Warren's settings, with its {@code run} taken apart so that a command can act between the steps. */
final class CamelMain extends Main {
    private static final long TIMERS_MOMENT_MILLIS = 1000;

    private final CommandSettings settings;

    CamelMain(CommandSettings settings) {
        this.settings = settings;
        setShutdownStrategy(new SimpleMainShutdownStrategy());
        getInitialProperties().putAll(settings.shipped());
        configure().setRoutesIncludePattern("false");
        configure().setAutoConfigurationLogSummary(false);
    }

    @Override
    protected CamelContext createCamelContext() {
        CamelContext context = super.createCamelContext();
        // Else Camel seeks plugins on the JVM's class path, which lacks the user's jars and may be Maven's own.
        context.setApplicationContextClassLoader(Thread.currentThread().getContextClassLoader());
        context.setPropertiesComponent(settings.component());
        context.getGlobalOptions().put(Exchange.LOG_EIP_NAME, Logging.ROUTES + "${routeId}");
        context.addLifecycleStrategy(new FailureLines());
        return context;
    }

    void startRoutes() throws Exception {
        internalBeforeStart();
        beforeStart();
        start();
        afterStart();
    }

    /** Returns at {@link #completed()}, or when one of the {@code camel.main.durationMax} limits is reached. */
    void awaitCompletion() {
        waitUntilCompleted();
    }

    void stopRoutes() throws Exception {
        stopTimers();
        beforeStop();
        stop();
        afterStop();
    }

    /**
     * Camel stops all consumers at once, which would leave a timer's call without the server that runs beside it. So
     * the timers stop first, and what they have begun gets a moment to end.
     */
    private void stopTimers() throws InterruptedException {
        List<Route> timers = getCamelContext().getRoutes().stream()
                .filter(route -> route.getEndpoint() instanceof TimerEndpoint timer && timer.getDelay() >= 0)
                .toList();
        timers.forEach(route -> ServiceHelper.suspendService(route.getConsumer()));
        InflightRepository running = getCamelContext().getInflightRepository();
        StopWatch waited = new StopWatch();
        while (waited.taken() < TIMERS_MOMENT_MILLIS
                && timers.stream().anyMatch(route -> running.size(route.getId()) > 0)) {
            Thread.sleep(10);
        }
    }
}
