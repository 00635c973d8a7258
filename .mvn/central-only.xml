<?xml version="1.0" encoding="UTF-8"?>
<!--
  For mvn -s. Some of Google's POMs import BOMs through repositories of their own, and there Maven
  passes over what pom.xml redeclares. Only a mirror sends it on to Central.
-->
<settings xmlns="http://maven.apache.org/SETTINGS/1.2.0">
  <mirrors>
    <mirror>
      <id>central-only</id>
      <mirrorOf>*,!central</mirrorOf>
      <url>file:///unused</url>
    </mirror>
  </mirrors>
</settings>
