package dev.warren.authoring.model;

import dev.warren.authoring.source.Nodes;
import dev.warren.authoring.source.Position;
import dev.warren.authoring.source.Problem;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.nodes.Node;

/** Camel, or the broker, refused a part of a file. */
public final class InstallException extends IllegalArgumentException {

    private static final long serialVersionUID = 1L;

    private final transient Problem problem;

    InstallException(String file, @Nullable Node declaration, Exception cause) {
        super(file + ": " + Reasons.reason(cause), cause);
        String reason = Reasons.reason(cause);
        Position fallback =
                declaration == null ? Position.startOf(file) : Position.of(Nodes.quotedIn(reason, declaration));
        this.problem = Problem.error(Reasons.mark(cause).orElse(fallback), reason);
    }

    /** The failure, placed as closely as is possible without knowing the file's routes. */
    public Problem problem() {
        return problem;
    }
}
