name: screenproof
description: Look for bugs in an Android app, compare it with its last release, or run its release gate, with no emulator.
inputs:
  apk:
    description: The APK to test.
    required: true
  old-apk:
    description: The APK of the last release. With it, the action reports what has got worse.
    default: ""
  tests:
    description: The folder of a test project. With it, the action runs that project's gate.
    default: ""
  seconds:
    description: How long to explore or to compare.
    default: "180"
  output:
    description: The folder for the reports.
    default: screenproof-output
  artifact:
    description: The name under which that folder is uploaded.
    default: screenproof
runs:
  using: composite
  steps:
    - id: sources
      shell: bash
      run: echo "key=$("$GITHUB_ACTION_PATH/ci/install" --key)" >> "$GITHUB_OUTPUT"
    - uses: actions/cache@v4
      with:
        key: screenproof-${{ steps.sources.outputs.key }}
        path: ${{ runner.temp }}/screenproof
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/ci/install" "$RUNNER_TEMP/screenproof"'
    - shell: bash
      env:
        APK: ${{ inputs.apk }}
        OLD_APK: ${{ inputs.old-apk }}
        TESTS: ${{ inputs.tests }}
        SECONDS_TO_EXPLORE: ${{ inputs.seconds }}
        OUTPUT: ${{ inputs.output }}
      run: '"$GITHUB_ACTION_PATH/ci/test" "$RUNNER_TEMP/screenproof"'
    - if: always()
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact }}
        path: ${{ inputs.output }}
        include-hidden-files: true
