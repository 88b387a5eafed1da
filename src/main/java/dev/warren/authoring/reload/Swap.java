package dev.warren.authoring.reload;

import dev.warren.authoring.check.Outline;
import dev.warren.authoring.check.Report;
import dev.warren.authoring.model.Declaration;
import dev.warren.authoring.model.Installer;
import dev.warren.authoring.model.Project;
import dev.warren.authoring.model.Reasons;
import dev.warren.authoring.model.RouteFile;
import dev.warren.component.Handover;
import dev.warren.component.WarrenComponent;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.spi.SupervisingRouteController;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Replaces running routes and declarations with those of a checked project: all of them, or none. */
final class Swap {

    private static final Logger LOG = LoggerFactory.getLogger(Swap.class);

    private final CamelContext context;
    private final Installer installer;
    private final Project.Change change;

    Swap(CamelContext context, Installer installer, Project.Change change) {
        this.context = context;
        this.installer = installer;
        this.change = change;
    }

    /** @param undoSettings puts back the properties that the old routes were made with */
    void run(Report before, Report after, Runnable undoSettings) throws Exception {
        List<String> ids = change.files().stream()
                .flatMap(file -> installer.routeIds(file).stream())
                .toList();
        Set<String> swapped = new HashSet<>(ids);
        after.routes().stream()
                .filter(route -> change.files().contains(route.file()))
                .forEach(route -> swapped.add(route.id()));
        try (Drain drain = new Drain(context, ids, before.routes())) {
            drain.closeSources();
            Set<String> paused = new LinkedHashSet<>(ids);
            paused.addAll(drain.feeders());
            Handover handover = WarrenComponent.of(context)
                    .handover(paused, after.routes().stream().map(Outline::id).toList());
            try (handover) {
                drain.closeTheRest(swapped);
                Set<Endpoint> known = staticEndpoints();
                try {
                    clear();
                    installer.install(declarations(after), after.project().files(change.files()));
                } catch (Exception | LinkageError e) {
                    undoSettings.run();
                    restore(before, known);
                    throw e;
                } finally {
                    if (context.getRouteController() instanceof SupervisingRouteController supervisor) {
                        supervisor.startRoutes(true);
                    }
                }
            }
        }
    }

    private void clear() throws Exception {
        for (String file : change.files()) {
            installer.remove(file);
        }
        for (String key : change.declarations()) {
            installer.retract(key);
        }
    }

    private void restore(Report before, Set<Endpoint> known) throws Exception {
        clear();
        // A route that failed half-built leaves endpoints behind, which may hold a bean that has just gone.
        for (Endpoint endpoint : staticEndpoints()) {
            if (!known.contains(endpoint)) {
                context.removeEndpoint(endpoint);
            }
        }
        installer.declare(declarations(before));
        for (RouteFile file : before.project().files(change.files())) {
            try {
                installer.add(file);
            } catch (RuntimeException e) {
                installer.remove(file.name());
                LOG.error(
                        "The old routes of {} cannot start either, until its next save: {}",
                        file.name(),
                        Reasons.reason(e));
            }
        }
    }

    private Set<Endpoint> staticEndpoints() {
        Set<Endpoint> endpoints = new HashSet<>(context.getEndpoints());
        endpoints.removeIf(endpoint -> !context.getEndpointRegistry().isStatic(endpoint.getEndpointKey()));
        return endpoints;
    }

    private List<Declaration> declarations(Report report) {
        return report.project().declarations().stream()
                .filter(declaration -> change.declarations().contains(declaration.key()))
                .toList();
    }
}
