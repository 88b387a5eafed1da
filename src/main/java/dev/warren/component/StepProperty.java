package dev.warren.component;

import org.apache.camel.AsyncCallback;
import org.apache.camel.AsyncProcessor;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.support.processor.DelegateAsyncProcessor;

/** Gives an exchange a property while it is in one step. */
final class StepProperty extends DelegateAsyncProcessor {
    private final String name;
    private final Object value;

    StepProperty(Processor step, String name, Object value) {
        super(step);
        this.name = name;
        this.value = value;
    }

    @Override
    public boolean process(Exchange exchange, AsyncCallback callback) {
        return during(processor, name, value, exchange, callback);
    }

    static boolean during(AsyncProcessor step, String name, Object value, Exchange exchange, AsyncCallback callback) {
        exchange.setProperty(name, value);
        return step.process(exchange, doneSync -> {
            exchange.removeProperty(name);
            callback.done(doneSync);
        });
    }
}
