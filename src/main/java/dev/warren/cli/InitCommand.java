package dev.warren.cli;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "init", description = "Make a project of your own, in a new or empty folder.")
final class InitCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command = CommandSpec.create();

    @Parameters(paramLabel = "DIR", description = "The project's folder.")
    private Path folder = Path.of("");

    @Option(names = "--java", description = "A Maven project that depends on Warren, in place of YAML routes.")
    private boolean java;

    @Override
    public Integer call() {
        Template template = java ? Template.JAVA : Template.YAML;
        template.writeTo(folder);
        command.commandLine()
                .getOut()
                .println(Printable.text("Made a project in " + folder + ". In that folder, try " + template.next()));
        return ExitCode.OK;
    }
}
