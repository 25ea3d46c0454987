"""The cells that the PDF reader finds, by ruling, shading and white."""

from inked import Ink
from printer import Page, pdf, prose, width
from support import emend, emend_json, write


class Ruling(Ink):
    def test_rules_part_cells_that_white_does_not(self):
        page, xs, ys = Page(), [60, 96, 190, 300], [200, 218, 248, 278, 296]
        rows = [["Die", "Effect", "Then"], ["10-\n11", "Fall back one hex\nAnd face about", "Test again"],
                ["Twelve", "Stand firm and shoot", "No test\nNext turn"], ["13", "", "Rout"]]
        self.text(page, 70)
        self.grid(page, xs, ys)
        self.fill(page, xs, ys, rows, bold=1)
        self.assertEqual(self.tables(page), [[[cell.replace("-\n", "-").replace("\n", " ") for cell in row] for row in rows]])

    def test_cells_that_stand_no_further_apart_than_words(self):
        page, xs, ys = Page(), [60 + 19 * i for i in range(5)], [200 + 15 * i for i in range(5)]
        rows = [["Die", "1-2", "1-1", "2-1"], ["1", "AR", "NE", "DR"], ["2", "NE", "DR", "DE"], ["3", "DR", "DE", "EX"]]
        self.text(page, 70)
        self.grid(page, xs, ys)
        self.fill(page, [x - 1 for x in xs], [y - 1 for y in ys], rows)
        self.assertEqual(self.tables(page), [rows])

    def test_a_label_that_is_centred_in_a_tall_row_keeps_all_its_lines(self):
        page, xs, ys = Page(), [60, 130, 220], [200, 218, 260, 278]
        self.text(page, 70)
        self.grid(page, xs, ys)
        self.fill(page, xs, ys, [["Arm", "Cost"], ["", "46 light\n56 heavy\n71 siege"], ["Foot", "12"]], bold=1)
        page.show(63, 242, "Guns")
        self.assertEqual(self.tables(page), [[["Arm", "Cost"], ["Guns", "46 light 56 heavy 71 siege"], ["Foot", "12"]]])

    def test_a_title_across_the_grid_is_the_table_s_caption(self):
        page, xs, ys = Page(), [60, 120, 180, 240], [200 + 18 * i for i in range(5)]
        self.text(page, 70)
        self.grid(page, xs, ys, [("left", 0, 1), ("left", 0, 2)])
        self.fill(page, xs, ys, [["", "Weather", ""], ["Die", "Sky", "Ground"], ["1-3", "Clear", "Dry"], ["4-6", "Rain", "Mud"]], bold=2)
        write("rules.pdf", pdf(page))
        self.assertEqual(emend_json("table", "rules.pdf", "Weather", "--row", 5, "--col", "Ground")["cell"], "Mud")

    def test_merged_cells_count_in_each_place(self):
        page, xs, ys = Page(), [60, 120, 180, 240, 300], [200, 218, 236, 254, 272]
        self.text(page, 70)
        page.show(60, 190, "Fire Table", 12, "bold")
        self.grid(page, xs, ys, [("left", 1, 3), ("top", 3, 1)])
        self.fill(page, xs, ys, [["Die", "Near", "Far", "Wood"], ["1", "Hit", "Miss", ""], ["2", "Pin", "Hit", "Pin"],
                                 ["3", "", "Kill", "Hit"]], bold=1)
        write("rules.pdf", pdf(page))
        for row, column, cell in (("1", "Wood", "Miss"), ("3", "Near", "Pin"), ("3", "Far", "Kill")):
            self.assertEqual(emend_json("table", "rules.pdf", "Fire", "--row", row, "--col", column)["cell"], cell)

    def test_stripes_give_rows_and_leave_none_outside(self):
        page, y = Page(), 200
        rows = [["Roll", "Event"], ["2", "Rain falls.\nNo guns may move."], ["3", "Fog lies in the valley.\nNobody may shoot."],
                ["4", "Nothing happens."], ["5", "A courier is lost.\nDraw no card."], ["6", "Night falls."], ["7", "Dawn breaks."]]
        self.text(page, 70)
        for number, row in enumerate(rows):
            high = 4 + 12 * len(row[1].split("\n"))
            if number % 2:
                page.shade(60, y, 300, high)
            self.fill(page, [60, 120], [y], [row])
            y += high
        self.text(page, y + 40)
        self.assertEqual(self.tables(page), [[[cell.replace("\n", " ") for cell in row] for row in rows]])

    def test_tables_over_and_beside_each_other_stay_apart(self):
        page, want = Page(), []
        for x, y, name in ((60, 100, "Weather"), (260, 100, "Ground"), (60, 200, "Supply")):
            xs, ys, rows = [x, x + 40, x + 180], [y + 18 * i for i in range(4)], [["Die", name], ["1-3", "Poor"], ["4-6", "Good"]]
            page.show(x, y - 4, f"{name} Table", font="bold")
            self.grid(page, xs, ys)
            self.fill(page, xs, ys, rows, bold=1)
            want.append((f"{name} Table", "\n".join(map("\t".join, rows))))
        self.text(page, 320)
        got = self.read(page)
        self.assertCountEqual(zip(got[0:6:2], got[1:6:2]), want)

    def test_a_first_row_is_a_header_only_if_it_is_set_as_one(self):
        rows = [["Arm", "Cost"], ["Foot", "2"], ["Horse", "4"], ["Guns", "6"]]
        for way in ("plain", "shaded", "ruled off"):
            with self.subTest(way):
                page, xs, ys = Page(), [60, 140, 220], [200 + 18 * i for i in range(5)]
                self.text(page, 70)
                if way == "shaded":
                    page.shade(60, 200, 160, 18)
                if way == "ruled off":
                    page.rule(60, 217, 220, 217)
                else:
                    self.grid(page, xs, ys)
                self.fill(page, xs, ys, rows)
                self.assertEqual("| Arm | Cost |\n| --- |" in self.markdown(page), way != "plain")

    def test_a_cell_that_holds_only_a_picture_is_an_error(self):
        page, xs, ys = Page(), [60, 120, 180, 240], [200, 222, 244, 266]
        self.text(page, 70)
        page.show(60, 190, "Fire Table", 12, "bold").star(140, 225, 16)
        self.grid(page, xs, ys)
        self.fill(page, xs, ys, [["Die", "Near", "Far"], ["1", "", "Miss"], ["2", "Kill", "Hit"]], bold=1)
        write("rules.pdf", pdf(page))
        self.assertIn("page 1", emend("table", "rules.pdf", "Fire", "--row", 1, "--col", "Near", exits=(2,)).err)
        self.assertEqual(emend_json("table", "rules.pdf", "Fire", "--row", 1, "--col", "Far")["cell"], "Miss")
        emend("apply", "rules.pdf", "-o", "copy.md")
        self.assertIn("misread", emend("table", "copy.md", "Fire", "--row", 1, "--col", "Near", exits=(2,)).err)

    def test_a_last_row_is_no_running_foot(self):
        pages = [Page() for _ in range(4)]
        for number, page in enumerate(pages, 1):
            xs, ys = [60, 100, 300], [660, 690, 720, 750]
            self.text(page, 70)
            self.grid(page, xs, ys)
            self.fill(page, xs, ys, [["Die", "Ground"], ["0", "Hill" * number], [str(number), "Marsh"]], bold=1)
        self.assertEqual([table[-1] for table in self.tables(*pages)], [[str(n), "Marsh"] for n in (1, 2, 3, 4)])

    def test_columns_between_a_head_rule_and_a_foot_rule_are_no_table(self):
        page = Page().rule(60, 50, 540, 50).rule(60, 400, 540, 400).rule(60, 750, 540, 750).rule(300, 50, 300, 750)
        want = [text for y in (70, 420) for x in (60, 310) for text in self.text(page, y, 4, x, 230)[0]]
        self.assertCountEqual(self.read(page), want)

    def test_a_title_over_a_wide_last_column_is_in_no_cell(self):
        page, ys = Page(), [200, 232, 250, 268, 286]
        rows = [[str(roll), f"The wind turns {roll} points to the north, and every ship must trim its sails."] for roll in range(1, 5)]
        self.text(page, 70)
        for y in ys:
            page.rule(60, y, 540, y)
        page.rule(60, 200, 60, 286).rule(540, 200, 540, 286)
        page.show(300 - width("Wind Table", 14) / 2, 214, "Wind Table", 14, "bold")
        self.fill(page, [60, 100], [214] + ys[1:], rows)
        self.assertEqual(self.tables(page), [rows])

    def test_a_group_s_title_under_the_head_does_not_cut_it_off(self):
        page, xs = Page(), [60, 220]
        rows = [["Service", "Pay"], ["Boats", ""], ["Ferry", "3 cp"], ["Barge", "1 sp"], ["Raft", "2 cp"], ["Skiff", "5 cp"], ["Punt", "4 cp"], ["Yawl", "9 cp"]]
        ys = [200 + 16 * i for i in range(len(rows))]
        self.text(page, 70)
        for y in ys[1::2]:
            page.shade(60, y, 260, 16)
        self.fill(page, xs, ys, rows, bold=1)
        self.assertEqual(self.tables(page), [rows])

    def striped(self, page, xs, rows, top=200, right=360, bold=1):
        """Shades every other row from the third on. Returns the height of the table's foot."""
        for number, row in enumerate(rows):
            high = 4 + 12 * max(len(cell.split("\n")) for cell in row)
            if number and number % 2 == 0:
                page.shade(xs[0], top, right - xs[0], high)
            self.fill(page, xs, [top], [row], bold=bold * (number == 0))
            top += high
        return top

    def test_rows_of_several_lines_above_the_first_stripe_are_in_the_table(self):
        page = Page()
        rows = [["Unit", "Code", "Arrives"], ["First\nRiver\nGuards", "R1", "May"], ["Second Foot", "F2", "June"], ["Third Foot", "F3", "June"],
                ["Fourth Foot", "F4", "July"], ["Light\nHorse", "H1", "July"], ["Siege Train", "S1", "August"]]
        self.text(page, 70)
        self.striped(page, [60, 180, 260], rows)
        self.assertEqual(self.tables(page), [[[cell.replace("\n", " ") for cell in row] for row in rows]])

    def test_a_group_s_title_within_a_stripe_is_a_row_of_its_own(self):
        page, want, y = Page(), [["Troops", "Cost", "Move"]], 216
        self.text(page, 70)
        self.fill(page, [60, 200, 280], [200], want, bold=1)
        for title in ("FOOT", "HORSE", "GUNS"):
            rows = [[f"{kind} {title.lower()}", str(n), str(n + 3)] for n, kind in enumerate(("Light", "Line", "Heavy"), 1)]
            page.show(63, y + 12, title, 11.5, "bold").shade(60, y + 32, 300, 16)
            self.fill(page, [60, 200, 280], [y + 16, y + 32, y + 48], rows)
            want += [[title, "", ""]] + rows
            y += 64
        self.assertEqual(self.tables(page), [want])

    def test_a_first_column_that_is_mostly_blank_joins_no_rows(self):
        page, xs = Page(), [60, 110, 220, 280, 340]
        rows = [["Notes", "Unit", "Code", "Size", "Arrives"]] + [["a" * (n == 3), f"Battery {name}", f"B{n}", "4", "May"] for n, name in enumerate("ABCDE")]
        ys = [200 + 15 * i for i in range(len(rows) + 1)]
        self.text(page, 70)
        for y in (ys[0], ys[1], ys[-1] + 2):
            page.rule(60, y, 400, y)
        self.fill(page, xs, ys, rows, bold=1)
        self.assertEqual(self.tables(page), [rows])

    def test_a_column_that_is_blank_but_for_its_head(self):
        page, rows = Page(), [["Notes", "Unit", "Code"]] + [["", f"Battery {name}", f"B{n}"] for n, name in enumerate("ABCD")]
        ys = [200 + 16 * i for i in range(len(rows) + 1)]
        self.text(page, 70)
        for y in ys:
            page.rule(60, y, 300, y)
        self.fill(page, [60, 110, 220], ys, rows, bold=1)
        self.assertEqual(self.tables(page), [rows])

    def test_cells_between_the_lines_of_their_label_keep_their_columns(self):
        page, xs, rows = Page(), [60, 170, 230, 290], [["Unit", "Code", "Size", "Arrives"]]
        self.text(page, 70)
        self.fill(page, xs, [200], rows, bold=1)
        for n in range(4):
            y = 218 + 30 * n
            page.rule(60, y, 360, y).show(63, y + 12, f"Battery {n} of the").show(63, y + 24, "Siege Train")
            rows.append([f"Battery {n} of the Siege Train", f"B{n}", "4", "May"])
            self.fill(page, xs[1:], [y + 6], [rows[-1][1:]])
        page.rule(60, 200, 360, 200).rule(60, 338, 360, 338)
        self.assertEqual(self.tables(page), [rows])

    def test_one_long_cell_that_nearly_reaches_the_next_column_does_not_hide_it(self):
        long, ys = "Broken rudder post", [200 + 16 * i for i in range(7)]
        rows = [["Roll", "Harm", "Effect"], ["1", "Leak", "Lose a turn"], ["2", "Fire", "Lose a sail"], ["3", "Hole", "Lose a gun"], ["4", long, "Sink"], ["5", "Rot", "Lose a mast"]]
        for gap in (-1, -0.5, 0, 0.5, 1, 2):
            page, xs = Page(), [60, 100, 100 + width(long) + gap]
            self.text(page, 70)
            for y in ys:
                page.rule(60, y, 300, y)
            self.fill(page, xs, ys, [row[:2] if long in row else row for row in rows], bold=1)
            page.show(xs[2] + 30, ys[4] + 12, "Sink")
            self.assertEqual(self.tables(page), [rows], gap)

    def test_a_title_at_the_left_inside_the_frame(self):
        page, xs, ys = Page(), [60, 110, 160, 210, 260], [236 + 18 * i for i in range(5)]
        self.text(page, 70)
        self.grid(page, [60, 260], [200] + ys[1:])
        page.show(63, 216, "[4.2] BOARDING TABLE", font="bold")
        self.fill(page, xs, ys, [["Die", "1-2", "1-1", "2-1"], ["1-2", "Lost", "Lost", "Held"], ["3-4", "Lost", "Held", "Won"], ["5-6", "Held", "Won", "Won"]], bold=1)
        write("rules.pdf", pdf(page))
        self.assertEqual(emend_json("table", "rules.pdf", "Boarding Table", "--row", 4, "--col", "2-1")["cell"], "Won")

    def test_a_double_rule_between_columns_does_not_part_the_table(self):
        page, ys = Page(), [200 + 16 * i for i in range(9)]
        rows = [["Port", "Tax", "Toll", "Fee"]] + [[f"Port {name}", str(n), str(n + 1), str(n + 2)] for n, name in enumerate("ABCDEFG")]
        self.text(page, 70)
        self.grid(page, [60, 140, 200], ys)
        self.grid(page, [207, 260, 320], ys)
        self.fill(page, [60, 140, 207, 260], ys, rows, bold=1)
        self.assertEqual([[[cell for cell in row if cell] for row in table] for table in self.tables(page)], [rows])

    def test_a_head_that_a_page_break_leaves_alone(self):
        xs, rows = [60, 160, 260, 360], [["Die roll", "Sky", "Ground"], ["1-2", "Clear", "Dry"], ["3-4", "Cloudy", "Dry"], ["5-6", "Rain", "Mud"]]
        for is_ruled in (True, False):
            first, second, ys = Page(), Page(), [60, 78, 96, 114]
            self.text(first, 600)
            self.fill(first, xs, [720], rows[:1], bold=1)
            self.fill(second, xs, ys, rows[1:])
            self.text(second, 150)
            if is_ruled:
                self.grid(first, xs, [720, 738])
                self.grid(second, xs, ys)
            self.assertEqual(self.tables(first, second), [rows])


class White(Ink):
    UNITS = [["Troop", "Type", "Attack", "Armour", "Command", "Points each"]] + [[f"Band {name}", "Foot", str(n), "5+", "8", "60"] for n, name in enumerate("ABCDEF")]

    def test_heads_that_slant(self):
        for sine, cosine in ((0.7072, 0.7070), (0.82, 0.57), (0.6, 0.8)):
            page, xs = Page(), [60, 140, 190, 230, 270, 310]
            self.text(page, 70)
            page.show(63, 240, "Troop", font="bold")
            for x, head in zip(xs[1:], self.UNITS[0][1:]):
                page.stream += f"BT /Fbold 9 Tf {cosine} {sine} -{sine} {cosine} {x + 3} 560 Tm ({head}) Tj ET\n"
            self.fill(page, xs, [244 + 14 * i for i in range(6)], self.UNITS[1:])
            self.assertEqual(self.tables(page), [self.UNITS], sine)

    def test_a_head_to_one_side_of_its_cells(self):
        page, xs = Page(), [60, 140, 190, 240, 290, 370]
        self.text(page, 70)
        self.fill(page, xs[:-1] + [390], [200], self.UNITS[:1], bold=1)
        self.fill(page, xs, [214 + 14 * i for i in range(6)], self.UNITS[1:])
        self.assertEqual(self.tables(page), [self.UNITS])

    def test_a_cell_that_runs_into_the_next_spoils_only_its_own_row(self):
        page, xs = Page(), [60, 140, 190, 240, 290, 370]
        self.text(page, 70)
        self.fill(page, xs, [200 + 14 * i for i in range(8)], self.UNITS + [["Drake", "Great beast +2", "", "3+", "9", "90"]], bold=1)
        self.assertEqual(self.tables(page)[0][:-1], self.UNITS)
        self.assertIn("misread", emend("table", "rules.pdf", "#1", "--row", "Drake", "--col", "Attack", exits=(2,)).err)

    def test_a_justified_line_under_a_table_is_no_row(self):
        page, rows = Page(), [["1", "The sky stays clear."], ["2", "Rain falls all day."], ["3", "Fog hides the valley."]]
        _, y = self.text(page, 70, measure=200)
        self.fill(page, [57, 92], [y, y + 14, y + 28], rows)
        page.show(60, y + 58, "All guns and all wagons stop", spacing=(200 - width("All guns and all wagons stop")) / 5)
        page.flow(60, y + 70, 200, "wherever they stand until the weather clears again and the roads have had a day to dry.")
        self.assertEqual(self.tables(page), [rows])

    def test_a_price_list_is_a_table_though_its_items_read_as_prose(self):
        page, rows = Page(), [["a small statue for a well", "50 gold"], ["a stone altar with a gate", "250 gold"], ["a wooden shop with a bed", "300 gold"]]
        _, y = self.text(page, 70)
        for number, row in enumerate(rows):
            page.show(80, y + 12 * number, row[0]).show(260, y + 12 * number, row[1])
        self.assertEqual(self.tables(page), [rows])

    def test_short_heads_that_stand_a_space_apart_keep_their_columns(self):
        page, rows = Page(), [["Profile", "M", "WS", "BS", "S", "T", "W"], ["Archer", "4", "3", "5", "3", "3", "1"]]
        _, y = self.text(page, 70)
        page.show(60, y, "Profile", font="bold").show(60, y + 13, "Archer")
        for x, head, value in zip((120, 146, 164, 190, 212, 236), rows[0][1:], rows[1][1:]):
            page.show(x - width(head) / 2, y, head, font="bold").show(x - width(value) / 2, y + 13, value)
        self.assertEqual(self.tables(page), [rows])

    def test_two_labels_with_figures_are_a_table(self):
        page, rows = Page(), [["Year of launch", "1802"], ["Number built", "14"]]
        _, y = self.text(page, 70)
        self.fill(page, [80, 260], [y, y + 14], rows)
        self.text(page, y + 50)
        self.assertEqual(self.tables(page), [rows])

    def test_the_head_again_over_other_labels_starts_another_table(self):
        page = Page()
        upper = [["Guns", "Example"], ["4", "Cutter"], ["18", "Sloop"], ["38", "Frigate"]]
        lower = [["Speed", "Example"], ["6", "Hulk"], ["9", "Brig"], ["14", "Clipper"]]
        _, y = self.text(page, 70)
        self.fill(page, [80, 160], [y + 14 * i + 10 * (i > 3) for i in range(8)], upper + lower)
        self.assertEqual(self.tables(page), [upper, lower])

    def test_wordy_cells_that_go_on_overleaf_are_no_columns_of_text(self):
        first, second, xs = Page(), Page(), [60, 260, 420]
        rows = [[f"{n} Light harm to the hull and rig", f"{n} The main sail is torn away", f"{n} One of the crew is hurt"] for n in range(1, 7)]
        _, y = self.text(first, 70)
        self.fill(first, xs, [y, y + 18, y + 36], rows[:3])
        self.fill(second, xs, [50, 68, 86], rows[3:])
        self.text(second, 125)
        self.assertEqual(self.tables(first, second), [rows])

    def test_a_line_with_a_leader_stands_apart(self):
        page = Page()
        _, y = self.text(page, 70)
        page.lines(60, y, ["The ship that fires then rolls one die, and to that roll it adds each of these modifiers that may hold for it now:",
                           "Raking fire .................... +2", "Heavy seas .................... -1"])
        self.assertEqual(self.read(page)[-2:], ["Raking fire ..... +2", "Heavy seas ..... -1"])
