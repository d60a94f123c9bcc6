"""The headings of identity columns and the labels of summary rows, in the supported languages.

Entries are separated by commas. They are compared without case, accents, spaces or punctuation.
"""

from quizgen.readers.grid import normalize_keyword


def _parse_terms(terms: str) -> frozenset[str]:
    return frozenset(map(normalize_keyword, terms.split(",")))


# Where a file has several columns for one field, the earlier entry has priority.
HEADINGS = {
    "school_id": """
        student id, student number, student no, student nr, student id number, id number,
        sis user id, sis id, org defined id, school id, university id, campus id, sid, emplid,
        candidate number, candidate no, roll number, roll no, matriculation number, matric no,
        matric number, registration number, registration no, reg no, enrolment number,
        enrollment number, enrollment no, admission number, admission no, student code,
        número de id, número id, id de estudiante, id del estudiante, id de alumno, id alumno,
        matrícula, número de matrícula, no de matrícula, número de estudiante, número de alumno,
        número de identificación, nia, niu, expediente, número de expediente, número de cuenta,
        código de estudiante, código de alumno, legajo, carné, carnet,
        numéro d'identification, numéro d'étudiant, numéro étudiant, no étudiant, n étudiant,
        num étudiant, code étudiant, id étudiant, matricule, code permanent, code apogée, ine,
        matrikelnummer, matrikelnr, matr nr, mtknr, id nummer, studierenden id, studentennummer,
        matricola, numero di matricola, n matricola, codice identificativo, id studente,
        número de identificação, número de aluno, no de aluno, no aluno, número de estudante,
        número mecanográfico, número usp, id do aluno, ra,
        studentnummer, leerlingnummer, stamnummer,
        numer albumu, nr albumu, numer indeksu, nr indeksu, indeks, numer id,
        kandidatnummer, studienummer, studienr, elevnummer, opiskelijanumero, tunnistenumero,
        dni, nif, nie, dni nie, rut, cédula, cpf, codice fiscale, pesel, personnummer, 学号""",
    "platform_id": "canvas user id, canvas id, moodle id, lms id",
    "identifier": """
        id, user id, identifier, identificador, identifiant, identificativo, identyfikator,
        id de usuario, kennung""",
    "username": """
        username, sis login id, login id, login, login name, netid, nombre de usuario, usuario,
        nom d'utilisateur, benutzername, anmeldename, nutzername, nome utente, nome de usuário,
        nome de utilizador, identificação de usuário, usuário, gebruikersnaam, nazwa użytkownika,
        användarnamn, brukernavn, brugernavn, käyttäjätunnus, käyttäjänimi""",
    "email": """
        email, email address, mail, email id, school email, university email, correo,
        correo electrónico, dirección de correo, dirección de correo electrónico, dirección email,
        courriel, adresse de courriel, adresse courriel, adresse email, adresse mail, mél,
        adresse de messagerie, email adresse, mailadresse, indirizzo email, posta elettronica,
        indirizzo di posta elettronica, endereço de email, endereço eletrónico, correio eletrónico,
        emailadres, adres email, epost, epostadress, epostadresse, sähköposti, sähköpostiosoite,
        netfang""",
    "section": """
        section, sections, section name, section names, group, groups, class, tutorial group,
        sección, grupo, grupos, groupe, groupes, classe, gruppe, gruppen, klasse, sezione, gruppo,
        gruppi, turma, groep, groepen, klas, grupa, grupy, klasa, grupp, grupper, klass, hold,
        ryhmä, ryhmät""",
    "full_name": """
        full name, display name, name and surname, surname and name,
        first and last name, first name last name, last name first name, first name surname,
        surname first name, last first, sortable name, nombre completo, nombre y apellidos,
        nombre y apellido, apellidos y nombre, apellidos y nombres, apellido y nombre,
        nombres y apellidos, apellidos nombre, nombre apellidos, nom complet, nom et prénom,
        nom prénom, prénom nom, prénom et nom, vollständiger name, name vorname, vorname nachname,
        nachname vorname, vor und nachname, nome completo, cognome e nome, nome e cognome,
        cognome nome, nome cognome, nominativo, volledige naam, imię i nazwisko, nazwisko i imię,
        fullständigt namn, fullt navn, fulde navn, koko nimi, 姓名, 氏名""",
    # Beside a column of first names, these hold surnames, and beside surnames, first names.
    "name": """
        student name, name, names, nombre, nombres, nom, noms, nome, nomes, nomi, namen, naam, namn,
        navn, nimi, nafn""",
    "first_name": """
        first name, first names, given name, given names, forename, forenames, first, fname,
        legal first name, nombre de pila, primer nombre, prénom, prénoms,
        vorname, vornamen, rufname, primeiro nome, nome próprio, voornaam, roepnaam, voornamen,
        voorletters, imię, imiona, förnamn, fornavn, etunimi, etunimet""",
    "middle_name": "middle name, middle names, segundo nombre, drugie imię, mellomnavn, mellemnavn",
    "surname_prefix": "tussenvoegsel, tussenvoegsels, voorvoegsel, voorvoegsels, tussenv",
    "last_name": """
        last name, last names, surname, surnames, family name, last, lname, apellidos, apellido,
        apellido 1, primer apellido, 1er apellido, apellido paterno, cognoms, nom de famille,
        surname 1, first surname, last name 1, cognom 1, primer cognom, nom d'usage, nom usuel,
        nom patronymique, nom de naissance, nachname, familienname, zuname, cognome, sobrenome,
        apelido, apelidos, último nome, achternaam, familienaam, nazwisko, efternamn, etternavn,
        efternavn, sukunimi""",
    "second_surname": """
        apellido 2, segundo apellido, 2o apellido, 2do apellido, apellido materno, surname 2,
        second surname, last name 2, second last name, cognom 2, segon cognom""",
    # These hold an id beside a column of names, and otherwise a name.
    "student": """
        student, students, pupil, pupils, learner, learners, candidate, candidates, participant,
        participants, estudiante, estudiantes, alumno, alumnos, alumna, alumno a, alumnado,
        participante, étudiant, étudiants, étudiant e, élève, élèves, studierende, studierende r,
        student in, studenten, teilnehmer, teilnehmer in, teilnehmer innen,
        schüler, schüler in, studente, studenti,
        alunno, aluno, alunos, aluno a, estudante, leerling, leerlingen, studenci, uczeń, elev,
        elever, studenter, studerende, opiskelija""",
    "role": "role, roles, rol, rôle, rôles, rolle, rollen, ruolo, ruoli, papel, rola, roll, rooli",
}
# Words around a heading that do not change its meaning, as in `Student Last Name`.
HEADING_PREFIXES = """
    student's, student, pupil, learner, candidate, participant, what is your, please enter your,
    enter your, your, legal, official, primary, tu, su, votre, ton, dein, ihr, ihre, deine"""
HEADING_SUFFIXES = """
    of student, of the student, del alumno, del alumno a, del estudiante, de alumno, alumno,
    de l'étudiant, de l'élève, étudiant, des studierenden, dello studente, studente, do aluno,
    do estudante, student, studenta, institucional, istituzionale"""

# Headings that only Canvas writes. Its `ID` is a platform id.
CANVAS_HEADINGS = _parse_terms("""
    sis user id, sis login id, sis id, section ids, section id, n correct""")
# The heading that follows `ID` in Microsoft Forms, where `ID` counts the responses.
START_TIME_HEADINGS = _parse_terms("""
    start time, hora de inicio, heure de début, startzeit, ora di inizio, begintijd,
    godzina rozpoczęcia, starttid, starttidspunkt, aloitusaika, alkamisaika""")

# The whole or the first word of a summary row's label.
SUMMARY_LABELS = _parse_terms("""
    total, totals, grand total, subtotal, average, averages, class average, overall average,
    group average, points possible, number of students, manual posting, end of report, end of list,
    promedio, puntos posibles, media de la clase, moyenne, points possibles, effectif,
    nombre d'étudiants, summe, gesamt, insgesamt, anzahl, durchschnitt, mittelwert,
    gesamtmittelwert, kursdurchschnitt, mögliche punkte, totale, punti possibili, pontos possíveis,
    média da turma, totaal, aantal, gemiddelde, razem, łącznie, średnia, liczba, totalt, antall,
    i alt, medelvärde, gjennomsnitt, gennemsnit, yhteensä, keskiarvo""")
# These may also be names, so they count only in a row that lacks the id that other rows have.
AMBIGUOUS_SUMMARY_LABELS = _parse_terms("""
    sum, count, mean, median, points, max points, maximum, minimum, date, due date, media, puntos,
    fecha, punkte, datum, punti, data, pontos, punten, suma, punkty, summa, antal, poäng, poeng,
    point, dato, pisteet""")
# A word that marks a line as a title or a footer.
TITLE_WORDS = _parse_terms("""
    roster, students, names, pupils, participants, candidates, class, course, semester, section,
    group, confidential, printed, generated, exported, lista, listado, alumnos, estudiantes, grupo,
    liste, étudiants, élèves, groupe, studierende, teilnehmer, teilnehmende, teilnehmerliste,
    namensliste, klassenliste, gruppe, elenco, studenti, iscritti, alunos, estudantes, turma,
    studenten, leerlingen, deelnemers, klassenlijst, studenci, studentów, studenter, elever,
    klasslista, klasseliste, opiskelijat""")
# Part of an unrecognised heading that suggests a column of names.
NAME_STEMS = _parse_terms("""
    name, nom, apel, cogn, naam, navn, namn, nazw, imię, nimi, jméno, příjmení, név""")
TEST_STUDENT_NAMES = _parse_terms("""
    test student, demo student, preview user, estudiante de prueba, alumno de prueba,
    étudiant test, étudiant de test, élève test, teststudent, teststudent in, teststudierende r,
    teststudierender, testteilnehmer, studente di prova, aluno de teste, aluno teste,
    estudante de teste, testcursist, student testowy, uczestnik testowy, testelev, teststuderende,
    testiopiskelija""")
STAFF_ROLES = _parse_terms("""
    teacher, non editing teacher, editing teacher, instructor, ta, teaching assistant, designer,
    observer, grader, course builder, manager, lecturer, professor, profesor, profesora, docente,
    enseignant, enseignante, professeur, trainer in, dozent, dozent in, lehrer, lehrer in, docent,
    leraar, prowadzący, nauczyciel, lärare, lærer, opettaja""")
