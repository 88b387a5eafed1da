package dev.warren.authoring.source;

import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.snakeyaml.engine.v2.nodes.Node;

/** Files cannot be used as they are. The message has a line for each problem, and is fit to show to a user. */
public final class InvalidFileException extends IllegalArgumentException {

    private static final long serialVersionUID = 1L;

    private final transient List<Problem> problems;

    public InvalidFileException(Collection<Problem> problems) {
        super(problems.stream().map(Problem::toString).collect(Collectors.joining(System.lineSeparator())));
        this.problems = List.copyOf(problems);
    }

    public InvalidFileException(Position position, String message) {
        this(List.of(Problem.error(position, message)));
    }

    public InvalidFileException(Node node, String message) {
        this(Position.of(node), message);
    }

    public List<Problem> problems() {
        return problems;
    }
}
