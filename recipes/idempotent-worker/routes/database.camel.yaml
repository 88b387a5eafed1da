- beans:
    - name: database
      type: com.zaxxer.hikari.HikariDataSource
      properties:
        jdbcUrl: "{{database.url}}"
        driverClassName: org.postgresql.Driver
    - name: transactions
      type: org.springframework.jdbc.datasource.DataSourceTransactionManager
      properties:
        dataSource: "#bean:database"
    - name: booked
      type: org.apache.camel.processor.idempotent.jdbc.JdbcMessageIdRepository
      constructors:
        0: "#bean:database"
        1: payments
