package dev.warren.authoring;

import static dev.warren.testing.BareClient.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.authoring.reload.Inputs;
import dev.warren.authoring.reload.LiveRoutes;
import dev.warren.authoring.source.Folder;
import dev.warren.testing.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.Route;
import org.awaitility.core.ConditionFactory;

/** A started context that follows a workspace's route files. */
final class Running implements Inputs, AutoCloseable {
    final CamelContext context;
    final LiveRoutes routes;
    final ProducerTemplate template;
    private final Workspace workspace;

    Running(Workspace workspace) {
        this(workspace, context -> {});
    }

    Running(Workspace workspace, Consumer<CamelContext> setUp) {
        this.workspace = workspace;
        context = workspace.context(Map.of());
        setUp.accept(context);
        routes = Unchecked.get(() -> LiveRoutes.load(context, this));
        context.start();
        template = context.createProducerTemplate();
        routes.watch();
    }

    static ConditionFactory soon() {
        return eventually().pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(5));
    }

    /** Saves a file, and waits until its text is what the route runs. */
    void saveAndAwait(String name, String routeId, String text) {
        workspace.save(name, text);
        awaitLive(routeId, text);
    }

    /** Deletes a file and saves another, with no look at the folder between the two. */
    synchronized void rename(String from, String to, String text) throws IOException {
        Files.delete(workspace.root().resolve(from));
        workspace.save(to, text);
    }

    void awaitLive(String routeId, String text) {
        soon().untilAsserted(() -> {
            assertThat(routes.sourceOf(routeId))
                    .as("with the errors %s", routes.errors())
                    .hasValueSatisfying(source -> assertThat(source.text()).isEqualTo(text));
        });
    }

    /** Waits until a file is refused with these words, and gives the first error. */
    String awaitError(String name, String words) {
        soon().untilAsserted(() -> assertThat(errors(name)).anyMatch(error -> error.contains(words)));
        return errors(name).get(0);
    }

    List<String> errors(String name) {
        return workspace.shown(routes.errors().getOrDefault(workspace.root() + "/" + name, List.of()));
    }

    void awaitRoutes(String... ids) {
        soon().ignoreExceptions().untilAsserted(() -> {
            assertThat(context.getRoutes()).map(Route::getId).containsExactlyInAnyOrder(ids);
            assertThat(ids)
                    .allMatch(id ->
                            context.getRouteController().getRouteStatus(id).isStarted());
        });
    }

    String ask(String direct) {
        return template.requestBody("direct:" + direct, "", String.class);
    }

    @Override
    public synchronized Folder routes() throws IOException {
        Folder all = Folder.scan(workspace.root());
        return new Folder(all.routes(), all.directories());
    }

    @Override
    public Folder settings() {
        return new Folder(List.of(), List.of());
    }

    @Override
    public Reread rereadSettings(Predicate<String> frozen) {
        throw new UnsupportedOperationException("There is no properties file");
    }

    @Override
    public void close() {
        routes.close();
        context.stop();
    }
}
