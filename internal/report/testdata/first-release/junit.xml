<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="kuberepro" tests="1" failures="1" errors="0" skipped="0" timestamp="2026-01-01T02:00:00">
    <testcase name="a" classname="kuberepro" time="0">
      <failure type="flaky" message=""></failure>
    </testcase>
  </testsuite>
</testsuites>
