@echo off
rem Installs Juse if need be, and starts it with the best Python that this computer has.
setlocal
for %%V in (@PYTHONS@ 3) do (
    set PYTHON=py -%%V
    py -%%V -c pass >nul 2>nul
    if not errorlevel 1 goto start
)
set PYTHON=python
python -c pass >nul 2>nul
if not errorlevel 1 goto start
echo Juse needs Python: run its installer from python.org, which needs no network, and try again.
pause
exit /b 1

:start
%PYTHON% "%~dp0start.py" %*
if errorlevel 1 pause
