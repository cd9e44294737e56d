<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>screenproof</groupId>
  <artifactId>screenproof-hosted</artifactId>
  <version>0.1.0</version>
  <name>Hosted Android</name>
  <description>Runs an APK on the Android framework in a JVM, behind the adb protocol.</description>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>17</maven.compiler.release>
    <robolectric.version>4.18.1</robolectric.version>
    <!-- CMake points this into its build tree. -->
    <output>${project.basedir}/target</output>
    <!-- Off for consumers, whose newer JDK may know more warnings. -->
    <maven.compiler.failOnWarning>false</maven.compiler.failOnWarning>
  </properties>

  <!-- The order is the class path's: android-all bundles old copies of common libraries. -->
  <dependencies>
    <dependency>
      <groupId>org.robolectric</groupId>
      <artifactId>robolectric</artifactId>
      <version>${robolectric.version}</version>
      <!-- Only Robolectric's test runner needs these, and androidx.test is not in Central. -->
      <exclusions>
        <exclusion><groupId>androidx.test</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>androidx.test.espresso</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>com.ibm.icu</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.conscrypt</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>com.almworks.sqlite4java</groupId><artifactId>*</artifactId></exclusion>
        <exclusion>
          <groupId>com.google.testparameterinjector</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.robolectric</groupId>
      <artifactId>nativeruntime</artifactId>
      <version>${robolectric.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-tree</artifactId>
      <version>9.10.1</version>
    </dependency>
    <dependency>
      <groupId>de.femtopedia.dex2jar</groupId>
      <artifactId>dex-translator</artifactId>
      <version>2.4.38</version>
    </dependency>
    <dependency>
      <groupId>org.robolectric</groupId>
      <artifactId>android-all</artifactId>
      <version>15-robolectric-14663667-2</version>
    </dependency>
    <!-- Android still gives old apps this version, as org.apache.http.legacy. -->
    <dependency>
      <groupId>org.apache.httpcomponents</groupId>
      <artifactId>httpclient</artifactId>
      <version>4.0.1</version>
    </dependency>
  </dependencies>

  <!-- Only the project's own tests download JUnit. -->
  <profiles>
    <profile>
      <id>unit</id>
      <dependencies>
        <dependency>
          <groupId>org.junit.jupiter</groupId>
          <artifactId>junit-jupiter</artifactId>
          <version>5.10.2</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>

  <build>
    <directory>${output}</directory>
    <finalName>screenproof-hosted</finalName>
    <resources>
      <resource><directory>src/main/resources</directory></resource>
      <!-- A page in a WebView is read as one in a browser is. -->
      <resource>
        <directory>../device/webdriver</directory>
        <includes><include>*.js</include></includes>
        <targetPath>screenproof/hosted/web</targetPath>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.13.0</version>
        <configuration>
          <proc>none</proc>
          <showWarnings>true</showWarnings>
          <compilerArgs>
            <!-- android-all lacks its annotations' classes, and a system server needs old APIs. -->
            <arg>-Xlint:all,-classfile,-deprecation,-removal,-path,-options</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.2.5</version>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.4.1</version>
        <configuration>
          <archive>
            <manifestEntries>
              <Premain-Class>screenproof.hosted.NetworkAgent</Premain-Class>
              <Can-Retransform-Classes>true</Can-Retransform-Classes>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.6.1</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals><goal>build-classpath</goal></goals>
            <configuration>
              <outputFile>${output}/dependencies.txt</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
