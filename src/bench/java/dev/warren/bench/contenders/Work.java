package dev.warren.bench.contenders;

/** What a contender does in a job. */
public enum Work {
    /** Publishes from one thread. */
    PUBLISH,
    /** Publishes a message for each line of a file. */
    SPLIT,
    /** Forwards a backlog. */
    RELAY,
    /** Takes a backlog and acks it. */
    CONSUME,
    /** Calls a server of its own. */
    CALL,
    /** Publishes, and waits for each confirm. */
    PUBLISH_ONE,
    /** Forwards messages that come one at a time. */
    RELAY_ONE,
    /** Launches, and publishes one message. */
    SEND,
    /** Launches, and publishes a message for each line of standard input. */
    PUBLISH_LINES;

    /** Whether the contender reads the plan's sources. */
    public boolean consumes() {
        return this == RELAY || this == CONSUME || this == CALL || this == RELAY_ONE;
    }

    /** Whether a message in the plan's {@code go} queue starts a round. */
    public boolean awaitsGo() {
        return this == PUBLISH || this == SPLIT || this == CALL || this == PUBLISH_ONE;
    }
}
