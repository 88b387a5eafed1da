package dev.warren.component;

import com.rabbitmq.client.Channel;
import dev.warren.amqp.Delivery;
import dev.warren.amqp.Delivery.Verdict;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/**
 * The channel in the stock exchange property. An ack, nack or reject on it becomes the route's verdict on its own
 * delivery, so that it waits for the confirms, and so that nothing is dropped or requeued without end.
 */
record SettlingChannel(Delivery delivery) implements InvocationHandler {
    private static final Class<?>[] CHANNEL = {Channel.class};

    static Channel of(Delivery delivery) {
        return (Channel) Proxy.newProxyInstance(Channel.class.getClassLoader(), CHANNEL, new SettlingChannel(delivery));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        switch (method.getName()) {
            case "basicAck" -> settle(arguments, Verdict.ACK);
            case "basicNack", "basicReject" -> {
                boolean requeue = (Boolean) arguments[arguments.length - 1];
                settle(arguments, requeue ? Verdict.RETRY : Verdict.PARK);
            }
            default -> {
                try {
                    return method.invoke(delivery.channel(), arguments);
                } catch (InvocationTargetException e) {
                    throw e.getTargetException();
                }
            }
        }
        return null;
    }

    private void settle(Object[] arguments, Verdict verdict) {
        if ((Long) arguments[0] != delivery.tag()) {
            throw new IllegalArgumentException(
                    "A route settles its own delivery, " + delivery.tag() + ", not " + arguments[0] + ".");
        }
        delivery.decide(verdict, null);
    }
}
