package dev.warren.cli;

import java.util.List;

/** A program that consumes until it is stopped. Its first line appears once it is bound and consuming. */
abstract class Receiver extends Program {
    static final String MESSAGES = "[*] Waiting for messages. To exit press CTRL+C";
    static final String LOGS = "[*] Waiting for logs. To exit press CTRL+C";

    private final String greeting;

    Receiver(Scenario scenario, String greeting) {
        super(scenario);
        this.greeting = greeting;
    }

    @Override
    void prepare(Settings settings, Application application) {
        options.terminal().greetWith(greeting);
    }

    /** Gives a bindings setting the user's keys by reference, so that they never become part of a URI. */
    final void bind(String setting, List<String> keys, Settings settings, Application application) {
        for (String key : keys) {
            if (key.isEmpty() || key.contains(",") || !key.equals(key.strip())) {
                throw options.wrongUsage("Cannot bind '" + key
                        + "'. Give each key as an argument of its own, with no comma in it and no space around it.");
            }
        }
        application.context().getRegistry().bind("bindings", String.join(",", keys));
        settings.put(setting, "#bean:bindings");
    }

    @Override
    final int run(Application application) {
        options.terminal().greet();
        return application.awaitStop();
    }
}
