"""`lifereel install` and `uninstall`, judged by what Windows' own `reg` shows."""

from desk import HOME, SCR, Desk

DESKTOP_KEY = r"HKCU\Control Panel\Desktop"
POLICY_KEY = r"HKCU\Software\Policies\Microsoft\Windows\Control Panel\Desktop"
NAMES = ["SCRNSAVE.EXE", "ScreenSaveActive", "ScreenSaveTimeOut", "ScreenSaverIsSecure"]
OURS = rf"REG_SZ C:\users\{HOME.name}\AppData\Local\lifereel\lifereel.scr"
BUBBLES = r"REG_EXPAND_SZ %SystemRoot%\Bubbles.scr"


class Install(Desk):
    def setUp(self) -> None:
        super().setUp()
        for name in self.settings():
            self.ends(self.start("reg", f"delete '{DESKTOP_KEY}' /v {name} /f"))

    def set(self, name: str, value: str, key: str = DESKTOP_KEY) -> None:
        kind, text = value.split(" ", 1)
        self.ends(self.start("reg", f"add '{key}' /v {name} /t {kind} /d '{text}' /f"))

    def settings(self) -> dict[str, str]:
        rows = map(str.split, self.ends(self.start("reg", f"query '{DESKTOP_KEY}'")).splitlines())
        return {row[0]: " ".join(row[1:]) for row in rows if row and row[0] in NAMES}

    def uninstall_leaves(self, settings: dict[str, str]) -> None:
        self.lifereel("uninstall")
        self.assertEqual(self.settings(), settings)
        self.assertFalse(SCR.parent.exists())
        self.ends(self.start("reg", r"query 'HKCU\Software\lifereel'"), 1)

    def test_a_user_with_no_screensaver_gets_one_and_then_has_none_again(self) -> None:
        self.assertIn("starts after 2 minutes", self.lifereel("install"))
        self.assertEqual(self.settings(), dict(zip(NAMES[:3], [OURS, "REG_SZ 1", "REG_SZ 120"], strict=True)))
        self.assertTrue(SCR.is_file())
        self.uninstall_leaves({})
        self.uninstall_leaves({})

    def test_the_old_screensaver_comes_back_after_two_installs(self) -> None:
        before = dict(zip(NAMES[:3], [BUBBLES, "REG_SZ 0", "REG_SZ 900"], strict=True))
        for name, value in before.items():
            self.set(name, value)
        self.lifereel("install")
        self.lifereel("install")
        self.assertEqual(self.settings(), dict(zip(NAMES[:3], [OURS, "REG_SZ 1", "REG_SZ 900"], strict=True)))
        self.uninstall_leaves(before)

    def test_a_later_choice_of_screensaver_stands(self) -> None:
        self.lifereel("install")
        self.set("SCRNSAVE.EXE", BUBBLES)
        self.uninstall_leaves(self.settings())

    def test_a_later_wait_stands_and_another_spelling_of_the_path_is_still_ours(self) -> None:
        self.lifereel("install")
        self.set("ScreenSaveTimeOut", "REG_SZ 60")
        self.set("SCRNSAVE.EXE", OURS.upper().replace("LOCAL", r"LOCAL\."))
        self.uninstall_leaves({"ScreenSaveTimeOut": "REG_SZ 60"})

    def test_a_group_policy_gets_a_warning(self) -> None:
        self.set("ScreenSaveActive", "REG_SZ 0", POLICY_KEY)
        self.addCleanup(lambda: self.ends(self.start("reg", f"delete '{POLICY_KEY}' /f")))
        self.assertIn("warning: A Group Policy", self.lifereel("install"))
        self.uninstall_leaves({})

    def test_a_wait_that_is_asked_for_is_set_and_given_back(self) -> None:
        self.set("ScreenSaveTimeOut", "REG_SZ 900")
        for seconds in [45, 50]:
            self.assertIn(f"starts after {seconds} seconds", self.lifereel(f"install --after {seconds}"))
        self.uninstall_leaves({"ScreenSaveTimeOut": "REG_SZ 900"})

    def test_a_wait_that_times_the_lock_is_left_alone(self) -> None:
        self.set("ScreenSaveTimeOut", "REG_SZ 900")
        self.set("ScreenSaverIsSecure", "REG_SZ 1")
        self.assertIn("would also start", self.lifereel("install", 1))
        self.assertFalse(SCR.exists())
        self.set("ScreenSaveActive", "REG_SZ 1")
        before = self.settings()
        self.assertIn("also times the lock", self.lifereel("install --after 45"))
        self.assertEqual(self.settings()["ScreenSaveTimeOut"], "REG_SZ 900")
        self.uninstall_leaves(before)

    def test_a_lock_that_was_added_since_keeps_its_time(self) -> None:
        self.set("ScreenSaveTimeOut", "REG_SZ 1800")
        self.lifereel("install --after 60")
        self.set("ScreenSaverIsSecure", "REG_SZ 1")
        self.uninstall_leaves(dict(zip(NAMES[1:], ["REG_SZ 1", "REG_SZ 60", "REG_SZ 1"], strict=True)))

    def test_a_policy_s_wait_is_told(self) -> None:
        self.set("ScreenSaveTimeOut", "REG_SZ 600", POLICY_KEY)
        self.addCleanup(lambda: self.ends(self.start("reg", f"delete '{POLICY_KEY}' /f")))
        self.assertIn("starts after 10 minutes", self.lifereel("install"))
        self.uninstall_leaves({})

    def test_the_flags_for_linux_are_refused(self) -> None:
        self.assertIn("--idle is not needed", self.lifereel("install --idle", 2))
        self.assertIn("on Windows, leave it out", self.lifereel("install --system", 2))
        self.assertEqual(self.settings(), {})
