"""The screen and the mouse. Nothing else imports mss or pyautogui."""
