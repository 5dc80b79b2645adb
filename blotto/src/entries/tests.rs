use super::*;

fn entries(text: &str) -> Entries {
    read(text, &Given::default()).unwrap_or_else(|error| panic!("{text}: {error:?}"))
}

#[test]
fn every_shape_of_sheet_gives_the_same_field() {
    for (text, first_id, first_row) in [
        ("1,2,7\n5,5,0\n3,3,4", "row 1", 1),
        ("ann,1,2,7\nbo,5,5,0\ncy,3,3,4\n\nann bo\nbo cy\n", "ann", 1),
        ("7,1,2,7\n8,5,5,0\n9,3,3,4\n\n", "7", 1),
        (
            "Our contest of 2026\n\nWho;Left;Middle;Right\nann;1,0;2;7\n;;;\nbo;5;5;0\ncy;3;3;4,00\n",
            "ann",
            4,
        ),
        ("\t1\t2\t3\nann\t1.0\t2\t7\nbo\t5\t5\t0\ncy\t 3 \t+3\t4\n", "ann", 2),
        ("1,2,7,10\n5,5,0,10\n3,3,4,10\n", "row 1", 1),
        (
            "Timestamp,Age,Fort 3,Fort 1,Fort 2,Why?,Your name\n1/2/26 9:00,20,7,1,2,\"a, \"\"b\"\"\n\n4,4,2\",ann\n1/2/26 9:01,20,0,5,5,,bo\n1/2/26 9:02,20,4,3,3,12,cy",
            "ann",
            2,
        ),
        (
            "2026-01-02 09:00,ann,1,2,7,\"I never close\n2026-01-02 09:01,bo,5,5,0,\"my own\"\n2026-01-02 09:02,cy,3,3,4,\"nor I",
            "ann",
            1,
        ),
        (
            "ID,Fort 1 (1 point),Fort 2 (2 points),Fort 3 (3 points),Total\n4,1,2,7,10\n5,5,5,0,10\n6,3,3,4,10",
            "4",
            2,
        ),
        (
            "Team,Name,Fort 3 (3 points),Fort 2 (2 points),Fort 1 (1 point)\nred,ann,7,2,1\nred,bo,0,5,5\nblue,cy,4,3,3",
            "ann",
            2,
        ),
        ("1st (north),3rd (south),2nd (east)\n1,7,2\n5,0,5\n3,4,3", "row 2", 2),
    ] {
        let found = entries(text);
        assert_eq!(
            (&found.field.counts[..], found.field.units),
            (&[1, 2, 7, 5, 5, 0, 3, 3, 4][..], 10),
            "{text}"
        );
        assert_eq!(
            (&found.labels[0], &found.rejected[..]),
            (&(first_id.to_owned(), first_row), &[][..]),
            "{text}"
        );
    }
}

#[test]
fn a_bad_row_is_listed_and_never_repaired() {
    let text = format!(
        "a,b,c\nO,5,5\n\n1.5,3.5,5\n-1,6,5\n5,,5\n5,5\n2 3,5,0\n5,5,0,1\n4,4,4\n3,3,3\n1e99,0,0\nno idea\n{}",
        "5,5,0\n1,2,7\n".repeat(9)
    );
    let told: Vec<String> =
        entries(&text).rejected.iter().map(|bad| format!("{} {}", bad.row, bad.reason)).collect();
    assert_eq!(
        told,
        [
            "2 has \"O\" for battlefield 1, which is not a number",
            "4 has \"1.5\" for battlefield 1, which is not a whole number",
            "5 has \"-1\" for battlefield 1, which is negative",
            "6 has nothing for battlefield 2",
            "7 has nothing for battlefield 3",
            "8 has \"2 3\" for battlefield 1, which is not a number",
            "9 has more than 3 counts",
            "10 spends 12 units, which is more than 10",
            "11 spends only 9 of 10 units",
            "12 has \"1e99\" for battlefield 1, which is too large",
            "13 has \"no idea\" for battlefield 1, which is not a number",
        ]
    );
    assert_eq!(
        read(&text, &Given { allow_short: true, ..Given::default() }).unwrap().labels.len(),
        19
    );
}

#[test]
fn a_doubt_names_the_flag_that_settles_it() {
    let with_year: String = (0..9).map(|count| format!("2026,{count},{}\n", 10 - count)).collect();
    for (text, cause) in [("1,9,x,2,3\n4,6,y,1,4\n", "A-B or D-E"), (&with_year, "A-C or B-C")] {
        let Err(Unreadable { cause: told, help }) = read(text, &Given::default()) else {
            panic!("{text}")
        };
        assert!(told.ends_with(cause) && help.contains("--columns"), "{told}");
    }
    assert_eq!(
        read(&with_year, &Given { columns: parse_columns("b-3"), ..Given::default() })
            .unwrap()
            .field
            .units,
        10
    );
    assert_eq!(
        read(&with_year, &Given { units: Some(10), ..Given::default() }).unwrap().columns,
        [1, 2]
    );
}

#[test]
fn a_sheet_that_cannot_be_read_is_told_its_own_cause() {
    let given =
        |values, columns, id_column| Given { values, columns, id_column, ..Given::default() };
    for (text, given, cause) in [
        (
            "a,b\n5,\n,5",
            given(None, Some(vec![0, 1]), None),
            "; row 2 has nothing for battlefield 2",
        ),
        ("5,5\n4,6", given(Some(vec![1, 2, 3]), None, None), "2 battlefield columns, but 3 values"),
        ("5,5\n4,6", given(None, None, Some(25)), "no ids in column Z"),
    ] {
        let told = read(text, &given).err().unwrap().cause;
        assert!(told.ends_with(cause), "{told}");
    }
}

#[test]
fn any_number_of_battlefields() {
    assert_eq!(entries("ann,4\nbo,4\n").columns, [1]);
    assert_eq!(entries(&format!("ann,{0}2,0\nbo,{0}0,2\n", "1,".repeat(298))).columns.len(), 300);
}

#[test]
fn columns_go_by_letter_or_number() {
    assert_eq!(parse_columns("2, z-AB"), Some(vec![1, 25, 26, 27]));
    assert_eq!([0, 25, 26, 702].map(column_name), ["A", "Z", "AA", "AAA"]);
    assert_eq!(["", "0", "3-2", "1,1", "B2", "ZZZZZZ"].map(parse_columns), [const { None }; 6]);
}
