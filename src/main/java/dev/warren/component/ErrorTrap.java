package dev.warren.component;

import org.apache.camel.AsyncCallback;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.support.processor.DelegateAsyncProcessor;

/**
 * Makes an {@link Error} in a step its exchange's failure. Camel would let it through and never finish the exchange,
 * and a message can cause one, as deeply nested JSON overflows a parser's stack.
 */
final class ErrorTrap extends DelegateAsyncProcessor {

    ErrorTrap(Processor step) {
        super(step);
    }

    @Override
    public boolean process(Exchange exchange, AsyncCallback callback) {
        try {
            return processor.process(exchange, callback);
        } catch (Error e) {
            exchange.setException(e);
            callback.done(true);
            return true;
        }
    }
}
