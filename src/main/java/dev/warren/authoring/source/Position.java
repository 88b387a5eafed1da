package dev.warren.authoring.source;

import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.nodes.Node;

/** A place in a file. Lines and columns count from 1. */
public record Position(String file, int line, int column) {

    public static Position startOf(String file) {
        return new Position(file, 1, 1);
    }

    public static Position of(Mark mark) {
        return new Position(mark.getName(), mark.getLine() + 1, mark.getColumn() + 1);
    }

    public static Position of(Node node) {
        return of(node.getStartMark().orElseThrow());
    }

    @Override
    public String toString() {
        return file + ":" + line + ":" + column;
    }
}
