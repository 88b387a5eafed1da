package dev.warren.cli;

import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.main.Main;
import org.apache.camel.main.SimpleMainShutdownStrategy;

/** Camel Main on Warren's settings, with its {@code run} taken apart so that a command can act between the steps. */
final class CamelMain extends Main {
    private final Settings settings;

    CamelMain(Settings settings) {
        this.settings = settings;
        setShutdownStrategy(new SimpleMainShutdownStrategy());
        configure().setRoutesIncludePattern("false");
        configure().setAutoConfigurationLogSummary(false);
    }

    @Override
    protected CamelContext createCamelContext() {
        CamelContext context = super.createCamelContext();
        context.setPropertiesComponent(settings.component());
        context.getGlobalOptions().put(Exchange.LOG_EIP_NAME, Logging.ROUTES + "${routeId}");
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
        beforeStop();
        stop();
        afterStop();
    }
}
