package dev.warren.authoring.check;

import dev.warren.authoring.model.Reasons;
import java.util.Optional;
import org.apache.camel.CamelContext;
import org.apache.camel.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.NoSuchBeanException;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.StartupSummaryLevel;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.spi.PropertiesSource;
import org.apache.camel.support.DefaultEndpoint;
import org.apache.camel.support.DefaultRegistry;
import org.apache.camel.util.function.ThrowingRunnable;
import org.jspecify.annotations.Nullable;

/**
 * A context that is never started, in which routes are built only to see whether they can be. It reads the real
 * context's properties and changes nothing there. Its routes get blank endpoints, since a real one may need settings
 * that only the real context's component has.
 */
final class Workbench extends DefaultCamelContext {

    private final Beans beans;

    Workbench(CamelContext real, Beans beans) {
        super(false);
        this.beans = beans;
        getCamelContextExtension().setRegistry(new DefaultRegistry(beans));
        setApplicationContextClassLoader(real.getApplicationContextClassLoader());
        setStartupSummaryLevel(StartupSummaryLevel.Off);
        disableJMX();
        build();
        getPropertiesComponent().addPropertiesSource(new Borrowed(real));
        init();
    }

    /** What went wrong, unless it may be only for want of a bean that is kept from this context. */
    Optional<Throwable> attempt(ThrowingRunnable<Exception> work) {
        int before = beans.withheld();
        try {
            work.run();
            return Optional.empty();
        } catch (Exception | LinkageError e) {
            return beans.withheld() == before && !mayHaveSoughtByType(e) ? Optional.of(e) : Optional.empty();
        }
    }

    /** Camel names a bean that it has sought by type after that type. */
    private boolean mayHaveSoughtByType(Throwable failure) {
        return beans.anyOfUnknownClass()
                && Reasons.causes(failure, NoSuchBeanException.class).stream()
                        .map(NoSuchBeanException::getName)
                        .anyMatch(name -> name != null && getClassResolver().resolveClass(name) != null);
    }

    @Override
    public Endpoint getEndpoint(String uri) {
        return new Blank(uri, this);
    }

    private record Borrowed(CamelContext real) implements PropertiesSource {

        @Override
        public String getName() {
            return real.getName();
        }

        @Override
        public @Nullable String getProperty(String name) {
            return real.getPropertiesComponent().resolveProperty(name).orElse(null);
        }
    }

    private static final class Blank extends DefaultEndpoint {

        Blank(String uri, CamelContext context) {
            setEndpointUri(uri);
            setCamelContext(context);
        }

        @Override
        public Producer createProducer() {
            throw new UnsupportedOperationException("A route that is only checked sends nothing");
        }

        @Override
        public Consumer createConsumer(Processor processor) {
            throw new UnsupportedOperationException("A route that is only checked receives nothing");
        }
    }
}
