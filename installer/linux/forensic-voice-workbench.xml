<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-forensic-voice-workbench">
    <comment>Forensic Voice Workbench study</comment>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.fvw"/>
  </mime-type>
</mime-info>
