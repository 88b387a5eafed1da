package dev.warren.console;

import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.propagation.ContextPropagators;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdk;
import java.util.Map;
import java.util.Objects;
import org.apache.camel.CamelContext;
import org.apache.camel.opentelemetry2.OpenTelemetryTracer;
import org.apache.camel.support.service.ServiceSupport;

/**
 * Makes a span of each route and send with Camel's OpenTelemetry tracer, and exports them by OTLP over HTTP. Without
 * it a message's {@code traceparent} still travels on, like any header.
 */
final class Tracing extends ServiceSupport {
    static final String ENDPOINT = "warren.tracing.endpoint";

    private final OpenTelemetrySdk sdk;

    private Tracing(OpenTelemetrySdk sdk) {
        this.sdk = sdk;
    }

    static void install(CamelContext camel, String endpoint) throws Exception {
        if (!endpoint.matches("https?://[^\\s/?#]+(/[^\\s?#]*)?")) {
            throw new IllegalArgumentException(
                    ENDPOINT + " is not valid. Give a collector's OTLP address, such as http://localhost:4318.");
        }
        // OpenTelemetry's own environment variables override these.
        Map<String, String> defaults = Map.of(
                "otel.service.name",
                        Objects.requireNonNullElse(
                                camel.getPropertiesComponent()
                                        .resolveProperty("camel.main.name")
                                        .orElse(null),
                                "warren"),
                "otel.exporter.otlp.endpoint", endpoint,
                "otel.exporter.otlp.protocol", "http/protobuf",
                "otel.metrics.exporter", "none",
                "otel.logs.exporter", "none");
        OpenTelemetrySdk sdk = AutoConfiguredOpenTelemetrySdk.builder()
                .addPropertiesSupplier(() -> defaults)
                .disableShutdownHook()
                .build()
                .getOpenTelemetrySdk();
        camel.getRegistry().bind("warrenTracer", Tracer.class, sdk.getTracer("camel"));
        camel.getRegistry().bind("warrenPropagators", ContextPropagators.class, sdk.getPropagators());
        Tracing export = new Tracing(sdk);
        camel.addService(export);
        export.start();
        new OpenTelemetryTracer().init(camel);
    }

    /** Exports the last spans, once the routes have stopped. */
    @Override
    protected void doStop() {
        sdk.close();
    }
}
