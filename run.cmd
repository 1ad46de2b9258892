@echo off
rem Sets up .venv if need be, then starts the kiosk on Windows. Double-click it, or type: run scores
setlocal
set "python=%~dp0.venv\Scripts\python.exe"
set "wanted=%~dp0pyproject.toml"
set "installed=%~dp0.venv\installed.toml"
rem With this, the folder may be moved or renamed after the set-up.
set "PYTHONPATH=%~dp0."
if not exist "%wanted%" goto still_zipped
if not exist "%installed%" goto find_python
"%python%" -c "import filecmp, sys; sys.exit(not filecmp.cmp(*sys.argv[1:], False))" "%wanted%" "%installed%" 2>nul
if %errorlevel% == 0 goto start

:find_python
rem The versions that the kiosk is tested with come first.
set found=
for %%p in ("py -3.13" "py -3.12" "py -3.11" "py -3" "python") do if not defined found call :try %%p
if defined found goto set_up
echo Please install Python 3.13 from https://www.python.org/downloads/ and then start this file again.
echo Bitte Python 3.13 von https://www.python.org/downloads/ installieren und diese Datei dann noch einmal starten.
goto failed

:try
%~1 -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul
if %errorlevel% == 0 set "found=%~1"
exit /b

:set_up
echo Setting up, once only. This needs the internet and takes a few minutes. 1>&2
echo Einmalige Einrichtung. Sie braucht das Internet und dauert ein paar Minuten. 1>&2
%found% -m venv --clear "%~dp0.venv"
"%python%" -m pip install --quiet --disable-pip-version-check --editable "%~dp0." 1>&2
if not %errorlevel% == 0 goto not_set_up
copy /y "%wanted%" "%installed%" >nul

:start
"%python%" -P -m kiosk %*
set status=%errorlevel%
rem After a double click, the window would close before anybody has read the message.
if not %status% == 0 if "%~1" == "" pause
exit /b %status%

:still_zipped
echo Please unpack the ZIP file first: right-click it and choose "Extract All".
echo Bitte zuerst die ZIP-Datei entpacken: Rechtsklick darauf, dann "Alle extrahieren".
goto failed

:not_set_up
echo The set-up failed. Please check the internet connection and start this file again. If that does not help, install Python 3.13.
echo Die Einrichtung ist gescheitert. Bitte die Internetverbindung kontrollieren und diese Datei noch einmal starten. Hilft das nicht, bitte Python 3.13 installieren.

:failed
if "%~1" == "" pause
exit /b 2
