@echo off
rem Opens the parlour. With arguments, it is the whole `sobretaula` command: try --help.
setlocal
if not exist "%~dp0python\python.exe" goto still_zipped
"%~dp0python\python.exe" -I -B -X utf8 -m sobretaula_launcher %*
set code=%errorlevel%
rem After a double click the window would close before anyone could read what went wrong.
if not %code%==0 if "%~1"=="" pause
exit /b %code%

:still_zipped
echo Primer extreu tot el fitxer zip, i obre sobretaula des de la carpeta nova.
echo Primero extrae todo el archivo zip, y abre sobretaula desde la carpeta nueva.
echo First extract the whole zip file, and open sobretaula from the new folder.
pause
exit /b 1
