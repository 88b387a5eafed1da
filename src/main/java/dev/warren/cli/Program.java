package dev.warren.cli;

import java.util.concurrent.Callable;
import org.apache.camel.model.Model;
import org.apache.camel.model.RouteDefinition;
import picocli.CommandLine.Mixin;

/** One side of one scenario: the route whose id is the command's name, alone, on a broker that is already there. */
abstract class Program implements Callable<Integer> {
    @Mixin
    Options options = new Options();

    @Mixin
    private Dsl dsl = new Dsl();

    private final Scenario scenario;

    Program(Scenario scenario) {
        this.scenario = scenario;
    }

    @Override
    public final Integer call() throws Exception {
        CommandSettings settings = options.settings();
        try (Application application = new Application(settings)) {
            prepare(settings, application);
            Model model = application.context().getCamelContextExtension().getContextPlugin(Model.class);
            model.setRouteFilter(route -> routeId().equals(route.getId()) || isSubroute(route));
            Routes.addScenario(application.context(), scenario, dsl, Routes.FOLDER);
            if (model.getRouteDefinition(routeId()) == null) {
                throw new Failure(Routes.FOLDER.resolve(scenario.fileName()) + " has no route with the id '" + routeId()
                        + "', which this command runs. Give the route that id again, or use --dsl java.");
            }
            application.connect();
            application.start();
            return run(application);
        }
    }

    /** Whether this is a route that a user has added to the scenario, for the program's route to call. */
    private boolean isSubroute(RouteDefinition route) {
        return route.getInput().getEndpointUri().startsWith("direct:")
                && !scenario.sender().equals(route.getId());
    }

    final String routeId() {
        return options.commandLine().getCommandName();
    }

    /** Adjusts the settings before the route is made from them. */
    void prepare(CommandSettings settings, Application application) {}

    /** Does the program's work on the started route, and gives the exit status. */
    abstract int run(Application application) throws Exception;
}
