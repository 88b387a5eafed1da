package dev.warren.amqp;

import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.MetricsCollector;
import com.rabbitmq.client.impl.AMQConnection;
import com.rabbitmq.client.impl.ConnectionParams;
import com.rabbitmq.client.impl.FrameHandler;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A connection on which one thread can write several commands with one system call. The RabbitMQ client flushes
 * after each command, which costs more than all else that a small publish does, here and at the broker.
 */
final class BatchingConnection extends AMQConnection {
    private volatile @Nullable Thread batcher;

    /** Commands to write. */
    interface Writes {
        void run() throws IOException;
    }

    /** Makes batching connections. */
    static final class Factory extends ConnectionFactory {
        @Override
        protected AMQConnection createConnection(
                ConnectionParams params, FrameHandler frames, MetricsCollector metrics) {
            return new BatchingConnection(params, new BinaryIdFrames(frames));
        }
    }

    private BatchingConnection(ConnectionParams params, FrameHandler frames) {
        super(params, frames);
    }

    /** Writes commands that await no answer, and may leave them buffered until {@link #send}. */
    static void buffer(Connection connection, Writes writes) throws IOException {
        if (!(connection instanceof BatchingConnection batching)) {
            writes.run();
            return;
        }
        batching.batcher = Thread.currentThread();
        try {
            writes.run();
        } finally {
            batching.batcher = null;
        }
    }

    /** Sends what is buffered. */
    static void send(Connection connection) throws IOException {
        if (connection instanceof BatchingConnection batching) {
            batching.flush();
        }
    }

    @Override
    public void flush() throws IOException {
        if (!Thread.currentThread().equals(batcher)) {
            super.flush();
        }
    }
}
