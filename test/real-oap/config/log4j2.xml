<?xml version="1.0" encoding="UTF-8"?>
<Configuration status="WARN">
  <Appenders>
    <Console name="console">
      <PatternLayout pattern="%d %p %c{1} %m%n" />
    </Console>
  </Appenders>
  <Loggers>
    <Root level="WARN">
      <AppenderRef ref="console" />
    </Root>
  </Loggers>
</Configuration>
