-- Nothing here keeps a payment from being inserted twice. The route does, with a table that Camel creates.
CREATE TABLE payments (payment jsonb NOT NULL);
