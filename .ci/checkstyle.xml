<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- What the formatter cannot see. Layout is the formatter's job. -->
<module name="Checker">
  <!-- A file has one job. -->
  <module name="FileLength">
    <property name="max" value="500"/>
  </module>
  <module name="TreeWalker">
    <module name="MethodLength">
      <property name="max" value="70"/>
    </module>
    <module name="TypeName">
      <property name="format" value="^(?!.*(Manager|Helper|Utils?)$)[A-Z][A-Za-z0-9]*$"/>
      <message key="name.invalidPattern" value="Name ''{0}'' for what it is: no Manager, Helper or Util."/>
    </module>
    <module name="AvoidStarImport"/>
    <module name="NeedBraces"/>
    <module name="FallThrough"/>
    <module name="EqualsHashCode"/>
    <module name="StringLiteralEquality"/>
    <!-- An empty catch block says why in a comment. -->
    <module name="EmptyCatchBlock"/>
    <module name="TodoComment">
      <property name="format" value="\b(TODO|FIXME)\b"/>
    </module>
  </module>
</module>
