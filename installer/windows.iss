; Inno Setup 6 recipe for a per-user installer. Build the bundle first, then run:
;   iscc /DVersion=3.1.0 installer\windows.iss
#define Name "Forensic Voice Workbench"
#define Bundle "..\dist\ForensicVoiceWorkbench"
#define Program "{app}\ForensicVoiceWorkbench.exe"
#define FileType "ForensicVoiceWorkbench.Study"

[Setup]
AppId=ForensicVoiceWorkbench
AppName={#Name}
AppVersion={#Version}
PrivilegesRequired=lowest
DefaultDirName={autopf}\{#Name}
DisableProgramGroupPage=yes
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
SetupIconFile={#Bundle}\icon.ico
UninstallDisplayIcon={#Program}
OutputDir=..\dist
OutputBaseFilename=ForensicVoiceWorkbench-{#Version}-setup
SolidCompression=yes
WizardStyle=modern

[InstallDelete]
; Libraries of an earlier release must not mix with this one's.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#Bundle}\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\{#Name}"; Filename: "{#Program}"

[Registry]
Root: HKA; Subkey: "Software\Classes\.fvw"; ValueType: string; ValueData: "{#FileType}"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\{#FileType}"; ValueType: string; ValueData: "{#Name} study"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\{#FileType}\DefaultIcon"; ValueType: string; ValueData: "{#Program},0"
Root: HKA; Subkey: "Software\Classes\{#FileType}\shell\open\command"; ValueType: string; ValueData: """{#Program}"" ""%1"""

[Run]
Filename: "{#Program}"; Description: "Open {#Name}"; Flags: nowait postinstall skipifsilent
