package dev.warren.amqp;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.impl.AMQConnection;
import com.rabbitmq.client.impl.Frame;
import com.rabbitmq.client.impl.FrameHandler;
import java.io.IOException;
import java.net.InetAddress;
import java.net.SocketException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A connection's frames, with {@link BinaryIds} applied to each content header on its way in and out. */
record BinaryIdFrames(FrameHandler socket) implements FrameHandler {
    @Override
    public @Nullable Frame readFrame() throws IOException {
        Frame frame = socket.readFrame();
        return frame == null ? null : change(frame, BinaryIds::received);
    }

    @Override
    public void writeFrame(Frame frame) throws IOException {
        socket.writeFrame(change(frame, BinaryIds::sent));
    }

    private static Frame change(Frame frame, UnaryOperator<byte[]> ofHeader) {
        return frame.type == AMQP.FRAME_HEADER
                ? new Frame(frame.type, frame.channel, ofHeader.apply(frame.getPayload()))
                : frame;
    }

    @Override
    public void initialize(AMQConnection connection) {
        socket.initialize(connection);
    }

    @Override
    public void sendHeader() throws IOException {
        socket.sendHeader();
    }

    @Override
    public void flush() throws IOException {
        socket.flush();
    }

    @Override
    public void close() {
        socket.close();
    }

    @Override
    public void setTimeout(int millis) throws SocketException {
        socket.setTimeout(millis);
    }

    @Override
    public int getTimeout() throws SocketException {
        return socket.getTimeout();
    }

    @Override
    public InetAddress getLocalAddress() {
        return socket.getLocalAddress();
    }

    @Override
    public int getLocalPort() {
        return socket.getLocalPort();
    }

    @Override
    public InetAddress getAddress() {
        return socket.getAddress();
    }

    @Override
    public int getPort() {
        return socket.getPort();
    }
}
